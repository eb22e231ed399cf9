MATCH (n) WHERE NOT n:MirgraphState|MirgraphChunk|MirgraphTable|MirgraphDigest
RETURN elementId(n) AS key, labels(n) AS labels, properties(n) AS properties
