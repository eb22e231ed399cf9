// Both counts come from Neo4j's count store, so an absent kind costs nothing to skip.
RETURN COUNT { MATCH (:{{start}})-[r:{{label}}]->() } > 0 AND COUNT { MATCH ()-[r:{{label}}]->(:{{end}}) } > 0
