MATCH (n:{{label}})
RETURN [coalesce(n.id, elementId(n)), n.mirgraph, {{values}}] AS row
