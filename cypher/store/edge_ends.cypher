// Each distinct node is looked up once; $start and $end are positions among them.
WITH [id IN $start_values | {{find_start}}] AS starts,
     [id IN $end_values | {{find_end}}] AS ends
UNWIND range(0, size($start) - 1) AS i
WITH i, starts[$start[i]] AS a, ends[$end[i]] AS b WHERE a IS NOT NULL AND b IS NOT NULL
