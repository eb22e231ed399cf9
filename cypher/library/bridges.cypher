// Which pairs of diseases bridge a community and the others?
// One row for each neighbouring community, with its heaviest edge.
// Topic: The disease map
// Needs: communities
// Empty: This community is an island.
MATCH (c:Community {id: $community})<-[:IN_COMMUNITY]-(a:Disease)
CALL (c, a) {
  WITH c, a WHERE c.projection STARTS WITH 'profiles' MATCH (a)-[r:SHARES_PROFILE]-(b) RETURN r, b
  UNION ALL
  WITH c, a WHERE c.projection STARTS WITH 'genes' MATCH (a)-[r:SHARES_GENES]-(b) RETURN r, b
  UNION ALL
  WITH c, a WHERE c.projection STARTS WITH 'mirnas' MATCH (a)-[r:SHARES_MIRNAS]-(b) RETURN r, b
}
WITH c, b, count(r) AS edges, max([r.weight, a.id, r]) AS heaviest
MATCH (b)-[:IN_COMMUNITY]->(other:Community) WHERE other.projection = c.projection AND other <> c
WITH other, sum(edges) AS edges, max(heaviest + [b]) AS heaviest
ORDER BY edges DESC, other.id LIMIT $top
WITH other, edges, heaviest[2] AS r, heaviest[3] AS b
WITH other, edges, r, b, CASE b WHEN startNode(r) THEN endNode(r) ELSE startNode(r) END AS a
RETURN other.id AS community, edges, a.name AS inside, b.name AS outside, r.weight AS weight, [a, r, b] AS graph
