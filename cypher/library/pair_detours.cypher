// Which strong targets of a miRNA interact with a disease's genes, without being among them?
// Topic: A miRNA and a disease
MATCH (d:Disease {id: $disease})
MATCH (m:MiRNA) WHERE m.id IN $mirna
MATCH target = (m)-[:TARGETS {evidence: 'strong'}]->(via:Gene) WHERE NOT (via)-[:ASSOCIATED_WITH]->(d)
CALL (via, d) {
  MATCH path = (via)-[:INTERACTS_WITH]-(g:Gene)-[:ASSOCIATED_WITH]->(d)
  WITH g, path ORDER BY g.name
  RETURN collect(DISTINCT g.name) AS names, collect(path)[..2] AS paths
}
WITH m, via, names, collect([target] + paths)[0] AS graph WHERE size(names) > 0
RETURN m.name AS mirna, via.name AS target, size(names) AS disease_genes, names[..8] AS examples, graph
ORDER BY disease_genes DESC, target, mirna LIMIT $top
