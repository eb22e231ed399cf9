// Which papers tie a miRNA, or its precursor, to a disease?
// Topic: A miRNA and a disease
MATCH (d:Disease {id: $disease})
MATCH (m:MiRNA) WHERE m.id IN $mirna
MATCH (m)<-[:PRODUCES*0..1]-(x)-[r:IMPLICATED_IN]->(d)
WITH DISTINCT x, r, d
UNWIND CASE WHEN size(r.pmids) > 0 THEN r.pmids ELSE [null] END AS pmid
WITH x, r, d, pmid, coalesce(toString(pmid), '') + ':' AS prefix
RETURN pmid, x.name AS about, r.source AS source,
  [finding IN r.findings WHERE finding STARTS WITH prefix | substring(finding, size(prefix))] AS categories,
  'https://pubmed.ncbi.nlm.nih.gov/' + pmid + '/' AS link, [x, r, d] AS graph
ORDER BY pmid IS NULL, pmid DESC, about LIMIT $top
