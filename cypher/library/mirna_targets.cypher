// Which genes does a miRNA target, best evidence first?
// Topic: A miRNA or a gene
MATCH (m:MiRNA) WHERE m.id IN $mirna
MATCH graph = (m)-[t:TARGETS]->(g:Gene)
RETURN m.name AS mirna, g.name AS gene, t.evidence AS evidence, size(coalesce(t.pmids, [])) AS papers,
  t.source AS source, graph
ORDER BY coalesce(evidence = 'strong', false) DESC, papers DESC, gene, mirna LIMIT $top
