// Which miRNAs target the most genes of a disease, with strong evidence?
// Topic: A disease
MATCH (:Disease {id: $disease})<-[:ASSOCIATED_WITH]-(g:Gene)
WITH DISTINCT g ORDER BY g.name
MATCH path = (g)<-[:TARGETS {evidence: 'strong'}]-(m:MiRNA)
WITH m, collect(DISTINCT g.name) AS names, collect(path) AS paths
RETURN m.name AS mirna, size(names) AS genes, names[..8] AS examples, paths[..3] AS graph
ORDER BY genes DESC, mirna LIMIT $top
