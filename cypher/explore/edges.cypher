// One row per node, with a list: many times faster over Bolt than one row per relationship.
MATCH (a)
WITH a, [(a)-[r]->(b) WHERE $types IS NULL OR type(r) IN $types | [elementId(b), type(r), properties(r)]] AS edges
WHERE size(edges) > 0
RETURN elementId(a) AS key, edges
