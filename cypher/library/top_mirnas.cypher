// Which miRNAs rank highest for a disease?
// Topic: Predictions
// Needs: predictions
MATCH (d:Disease {id: $disease})<-[p:PREDICTED_FOR]-() WHERE $method IN ['', p.method]
WITH d, min(p.method) AS method
MATCH graph = (d)<-[p:PREDICTED_FOR {method: method}]-(m:MiRNA)
WITH d, p, m, graph ORDER BY p.rank, m.name LIMIT $top
RETURN p.rank AS rank, m.name AS mirna, p.score AS score,
  CASE WHEN EXISTS { (m)-[:IMPLICATED_IN]->(d) } THEN 'arm'
    WHEN EXISTS { (m)<-[:PRODUCES]-()-[:IMPLICATED_IN]->(d) } THEN 'precursor' ELSE 'no' END AS known,
  p.method AS method, graph
