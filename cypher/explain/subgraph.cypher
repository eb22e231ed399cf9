UNWIND {{steps}} AS step
MATCH path = (:Gene {id: step[0]})-[:TARGETS|INTERACTS_WITH]-(other) WHERE other.id = step[1]
RETURN path
UNION
MATCH path = (seed:Gene)-[:ASSOCIATED_WITH]->(:Disease {id: {{disease}}}) WHERE seed.id IN {{seeds}}
RETURN path
