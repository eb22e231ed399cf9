// Which miRNAs target a gene, best evidence first?
// Topic: A miRNA or a gene
MATCH graph = (:Gene {id: $gene})<-[t:TARGETS]-(m:MiRNA)
RETURN m.name AS mirna, t.evidence AS evidence, size(coalesce(t.pmids, [])) AS papers, t.source AS source, graph
ORDER BY coalesce(evidence = 'strong', false) DESC, papers DESC, mirna LIMIT $top
