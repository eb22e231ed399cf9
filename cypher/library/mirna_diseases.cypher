// For which diseases has a miRNA, or its precursor, been published?
// Topic: A miRNA or a gene
MATCH (m:MiRNA) WHERE m.id IN $mirna
MATCH graph = (m)<-[:PRODUCES*0..1]-()-[r:IMPLICATED_IN]->(d:Disease)
UNWIND CASE WHEN size(r.pmids) > 0 THEN r.pmids ELSE [null] END AS pmid
WITH d, count(DISTINCT pmid) AS papers, max(pmid) AS latest_pmid, collect(DISTINCT graph) AS graph
RETURN d.name AS disease, d.id AS id, papers, latest_pmid, graph
ORDER BY papers DESC, disease LIMIT $top
