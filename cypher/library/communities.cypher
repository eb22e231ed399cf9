// Which are the largest communities of a projection?
// Topic: The disease map
// Needs: communities
MATCH (c:Community {projection: $projection})
RETURN c.id AS community, c.size AS size, c.icd9_class AS icd9_class, c.purity AS purity, c.enrichment AS enrichment,
  c.examples[..3] AS examples
ORDER BY size DESC, c.number LIMIT $top
