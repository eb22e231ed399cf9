// Which of a disease's genes do its top miRNAs target, with strong evidence?
// Topic: Predictions
// Needs: predictions
MATCH (d:Disease {id: $disease})<-[p:PREDICTED_FOR]-() WHERE $method IN ['', p.method]
WITH d, min(p.method) AS method
MATCH predicted = (d)<-[p:PREDICTED_FOR {method: method}]-(m:MiRNA)
WITH d, p, m, predicted ORDER BY p.rank, m.name LIMIT $top
CALL (d, m) {
  MATCH path = (m)-[:TARGETS {evidence: 'strong'}]->(g:Gene)-[:ASSOCIATED_WITH]->(d)
  WITH g, path ORDER BY g.name
  RETURN collect(DISTINCT g.name) AS genes, collect(path) AS paths
}
RETURN p.rank AS rank, m.name AS mirna, p.method AS method, genes, [predicted] + paths AS graph
