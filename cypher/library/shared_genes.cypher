// Which genes do two diseases share?
// Those associated with the fewest diseases come first.
// Topic: Two diseases
MATCH (a:Disease {id: $disease}), (b:Disease {id: $other})
MATCH graph = (a)<-[:ASSOCIATED_WITH]-(g:Gene)-[:ASSOCIATED_WITH]->(b)
WITH g, collect(graph)[0] AS graph
RETURN g.name AS gene, COUNT { MATCH (g)-[:ASSOCIATED_WITH]->(d) RETURN DISTINCT d } AS diseases, graph
ORDER BY diseases, gene LIMIT $top
