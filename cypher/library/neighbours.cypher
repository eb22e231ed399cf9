// Which diseases are nearest to a disease in each projection?
// Topic: The disease map
// Needs: communities
// Empty: It has no edge in any stored projection.
MATCH graph = (:Disease {id: $disease})-[r:SHARES_PROFILE|SHARES_GENES|SHARES_MIRNAS]-(other:Disease)
WITH r, other, graph ORDER BY r.weight DESC, other.name
WITH type(r) AS type, collect({weight: r.weight, other: other, graph: graph})[..$top] AS nearest
UNWIND nearest AS each
RETURN {SHARES_PROFILE: 'profiles', SHARES_GENES: 'genes', SHARES_MIRNAS: 'mirnas'}[type] AS projection,
  each.other.name AS disease, each.other.id AS id, each.weight AS weight, each.graph AS graph
ORDER BY projection, weight DESC, disease
