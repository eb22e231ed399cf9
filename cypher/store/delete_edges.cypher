// A relationship that carries a user's property is kept under a type that no analysis reads.
{{ends}}
CALL (a, b, i) {
  MATCH (a)-[r:{{label}}]->(b) WHERE r.mirgraph = true AND {{same_qualifier}}
  FOREACH (_ IN CASE WHEN all(key IN keys(r) WHERE key IN $owned) THEN [] ELSE [1] END |
    CREATE (a)-[kept:RETIRED]->(b)
    SET kept = properties(r), kept.mirgraph = false, kept.mirgraph_was = '{{label}}'
  )
  DELETE r
}
