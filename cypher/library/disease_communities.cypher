// Which communities is a disease in?
// Topic: The disease map
// Needs: communities
// Empty: It has no edge in any stored projection.
MATCH graph = (:Disease {id: $disease})-[:IN_COMMUNITY]->(c:Community)
RETURN c.id AS community, c.projection AS projection, c.size AS size, c.icd9_class AS icd9_class,
  c.purity AS purity, graph
ORDER BY projection
