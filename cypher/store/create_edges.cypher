UNWIND range(0, size($start) - 1) AS i
MATCH (a:{{start}} {id: $start[i]})
MATCH (b:{{end}} {id: $end[i]})
CREATE (a)-[:{{label}} {mirgraph: true{{assignments}}}]->(b)
