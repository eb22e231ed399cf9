// Which miRNAs have been published for a disease?
// Most papers name the precursor (level Hairpin), not one of its arms.
// Topic: A disease
MATCH graph = (:Disease {id: $disease})<-[r:IMPLICATED_IN]-(x:MiRNA|Hairpin|Family)
UNWIND CASE WHEN size(r.pmids) > 0 THEN r.pmids ELSE [null] END AS pmid
WITH x, count(DISTINCT pmid) AS papers, max(pmid) AS latest_pmid, collect(DISTINCT r.source) AS sources,
  collect(DISTINCT graph) AS graph
RETURN x.name AS mirna, labels(x)[0] AS level, papers, latest_pmid, sources, graph
ORDER BY papers DESC, mirna LIMIT $top
