// Which of a disease's genes do its top miRNAs target, with strong evidence?
// Topic: Predictions
// Needs: predictions
MATCH (d:Disease {id: $disease})<-[p:PREDICTED_FOR]-() WHERE $method IN ['', p.method]
WITH d, min(p.method) AS method
WITH d, method, COLLECT { MATCH (d)<-[:ASSOCIATED_WITH]-(g) RETURN g } AS own
MATCH predicted = (d)<-[p:PREDICTED_FOR {method: method}]-(m:MiRNA)
WITH own, p, m, predicted ORDER BY p.rank, m.name LIMIT $top
CALL (own, m) {
  MATCH (m)-[t:TARGETS]->(g) WHERE g IN own
  WITH g, t WHERE t.evidence = 'strong'
  WITH g, t ORDER BY g.name
  RETURN collect(DISTINCT g.name) AS genes, collect([t, g]) AS targets
}
RETURN p.rank AS rank, m.name AS mirna, p.method AS method, genes, [predicted, targets] AS graph
