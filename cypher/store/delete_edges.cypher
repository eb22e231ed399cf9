// A relationship that carries a user's property is kept under a type that no analysis reads.
UNWIND range(0, size($start) - 1) AS i
MATCH (a:{{start}} {id: $start[i]})
MATCH (b:{{end}} {id: $end[i]})
CALL (a, b, i) {
  MATCH (a)-[r:{{label}}]->(b) WHERE r.mirgraph = true AND {{same_qualifier}}
  FOREACH (_ IN CASE WHEN all(key IN keys(r) WHERE key IN $owned) THEN [] ELSE [1] END |
    CREATE (a)-[kept:RETIRED]->(b)
    SET kept = properties(r), kept.mirgraph = false, kept.mirgraph_was = '{{label}}'
  )
  DELETE r
}
