// Many nodes to a record: over Bolt, each record costs more than its content.
MATCH (n:{{label}})
WITH collect(n) AS nodes
UNWIND range(0, size(nodes) - 1, 2000) AS at
RETURN [n IN nodes[at..at + 2000] | [coalesce(n.id, elementId(n)), n.mirgraph, {{values}}]] AS rows
