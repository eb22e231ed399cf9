// Which diseases is a gene associated with?
// Topic: A miRNA or a gene
MATCH graph = (:Gene {id: $gene})-[a:ASSOCIATED_WITH]->(d:Disease)
WITH d, max(a.score) AS score, collect(DISTINCT a.source) AS sources, collect(graph) AS graph
RETURN d.name AS disease, d.id AS id, score, sources, graph
ORDER BY score IS NULL, score DESC, disease LIMIT $top
