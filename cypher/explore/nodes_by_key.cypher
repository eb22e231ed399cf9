MATCH (n) WHERE elementId(n) IN $keys
RETURN elementId(n) AS key, labels(n) AS labels, properties(n) AS properties
