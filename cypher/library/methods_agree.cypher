// On which miRNAs do the stored methods agree for a disease?
// Topic: Predictions
// Needs: predictions
// Empty: Store a second method with `mirgraph rank DISEASE --method rwrmtn --write`.
MATCH graph = (:Disease {id: $disease})<-[p:PREDICTED_FOR]-(m:MiRNA)
WITH m, p, graph ORDER BY p.method
WITH m, count(p) AS methods, max(p.rank) AS worst_rank, collect(p.method + ' ' + p.rank) AS ranks,
  collect(graph) AS graph
WHERE methods > 1
RETURN m.name AS mirna, methods, worst_rank, ranks, graph
ORDER BY methods DESC, worst_rank, mirna LIMIT $top
