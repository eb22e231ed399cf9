// Which genes are associated with a disease, and how many miRNAs target each?
// Topic: A disease
MATCH graph = (:Disease {id: $disease})<-[a:ASSOCIATED_WITH]-(g:Gene)
WITH g, max(a.score) AS score, collect(DISTINCT a.source) AS sources, collect(graph) AS graph
ORDER BY score IS NULL, score DESC, g.name LIMIT $top
RETURN g.name AS gene, score, COUNT { MATCH (g)<-[:TARGETS]-(m:MiRNA) RETURN DISTINCT m } AS mirnas, sources, graph
