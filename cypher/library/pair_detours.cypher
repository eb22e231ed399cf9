// Which strong targets of a miRNA interact with a disease's genes, without being among them?
// Topic: A miRNA and a disease
MATCH (d:Disease {id: $disease})
MATCH (m:MiRNA) WHERE m.id IN $mirna
WITH m, COLLECT { MATCH (d)<-[:ASSOCIATED_WITH]-(g) RETURN g } AS own
MATCH path = (m)-[:TARGETS {evidence: 'strong'}]->(via:Gene) WHERE NOT via IN own
WITH own, m, via, collect(path)[0] AS path
CALL (via, own) {
  MATCH (via)-[i:INTERACTS_WITH]-(g) WHERE g IN own
  WITH g, i ORDER BY g.name
  RETURN collect(DISTINCT g.name) AS names, collect([i, g])[..2] AS partners
}
WITH * WHERE size(names) > 0
RETURN m.name AS mirna, via.name AS target, size(names) AS disease_genes, names[..8] AS examples,
  [path, partners] AS graph
ORDER BY disease_genes DESC, target, mirna LIMIT $top
