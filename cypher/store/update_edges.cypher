UNWIND range(0, size($start) - 1) AS i
MATCH (a:{{start}} {id: $start[i]})
MATCH (b:{{end}} {id: $end[i]})
CALL (a, b, i) {
  MATCH (a)-[r:{{label}}]->(b) WHERE r.mirgraph = true AND {{same_qualifier}}
  SET r += {mirgraph: true{{assignments}}}
}
