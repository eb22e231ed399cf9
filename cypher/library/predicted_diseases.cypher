// For which diseases does a miRNA rank highest?
// Topic: Predictions
// Needs: predictions
// Empty: It is among no disease's stored miRNAs. `mirgraph diseases MIRNA` scores every disease.
MATCH (m:MiRNA) WHERE m.id IN $mirna
MATCH (m)-[p:PREDICTED_FOR]->() WHERE $method IN ['', p.method]
WITH collect(DISTINCT m) AS arms, min(p.method) AS method
UNWIND arms AS m
MATCH (m)-[p:PREDICTED_FOR {method: method}]->(d:Disease)
WITH m, p, d ORDER BY p.rank, p.score DESC, d.id LIMIT $top
RETURN d.name AS disease, d.id AS id, m.name AS mirna, p.rank AS rank, p.score AS score, p.method AS method,
  [m, p, d] AS graph
