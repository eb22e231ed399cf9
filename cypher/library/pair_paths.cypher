// Through which genes does a miRNA reach a disease, and on what evidence?
// Topic: A miRNA and a disease
// Empty: It targets none of the disease's genes. pair_detours looks one protein interaction further.
MATCH (d:Disease {id: $disease})
MATCH (m:MiRNA) WHERE m.id IN $mirna
MATCH graph = (m)-[t:TARGETS]->(g:Gene)-[:ASSOCIATED_WITH]->(d)
WITH m, t, g, collect(graph)[0] AS graph
RETURN m.name AS mirna, g.name AS gene, t.evidence AS evidence, size(coalesce(t.pmids, [])) AS papers,
  t.source AS source, t.pmids AS pmids, graph
ORDER BY coalesce(evidence = 'strong', false) DESC, papers DESC, gene, mirna LIMIT $top
