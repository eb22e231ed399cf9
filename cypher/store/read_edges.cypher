// One row per node, with lists: many times faster over Bolt than one row per relationship.
MATCH (a:{{start}})
CALL (a) {
  MATCH (a)-[r:{{label}}]->(b:{{end}})
  WHERE {{condition}}
  RETURN collect(r) AS edges, collect(coalesce(b.id, elementId(b))) AS ends
}
WITH a, edges, ends WHERE size(ends) > 0
RETURN coalesce(a.id, elementId(a)) AS start, ends, {{values}}
