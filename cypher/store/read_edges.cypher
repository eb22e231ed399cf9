// A row of lists for each node, and many rows to a record: over Bolt, each record costs more than its content.
MATCH (a:{{start}}) WHERE EXISTS { (a)-[:{{label}}]->() }
WITH collect(a) AS nodes
UNWIND range(0, size(nodes) - 1, 32) AS at
CALL (nodes, at) {
  UNWIND nodes[at..at + 32] AS a
  MATCH (a)-[r:{{label}}]->(b:{{end}})
  WHERE {{condition}}
  WITH a, collect(r) AS edges, collect(coalesce(b.id, elementId(b))) AS ends
  RETURN collect([coalesce(a.id, elementId(a)), ends, {{values}}]) AS rows
}
RETURN rows
