// One row per node, with lists: many times faster over Bolt than one row per relationship.
MATCH (a)
WITH a, [(a)-[r]->() WHERE $types IS NULL OR type(r) IN $types | r] AS edges
WHERE size(edges) > 0
RETURN elementId(a) AS key, [r IN edges | elementId(endNode(r))] AS ends, [r IN edges | type(r)] AS types,
       [r IN edges | properties(r)] AS properties
