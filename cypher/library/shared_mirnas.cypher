// Which published miRNAs do two diseases share?
// Those published for the fewest diseases come first, since they say the most.
// Topic: Two diseases
MATCH (d:Disease) WHERE d.id IN [$disease, $other]
WITH collect(d) AS both
UNWIND both AS d
MATCH path = (d)<-[:IMPLICATED_IN]-()-[:PRODUCES*0..1]->(m:MiRNA)
WITH both, m, d, collect(path)[0] AS path
WITH both, m, collect(path) AS graph WHERE size(graph) = size(both)
RETURN m.name AS mirna,
  COUNT { MATCH (m)<-[:PRODUCES*0..1]-()-[:IMPLICATED_IN]->(d) RETURN DISTINCT d } AS diseases, graph
ORDER BY diseases, mirna LIMIT $top
