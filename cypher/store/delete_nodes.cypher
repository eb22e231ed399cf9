// The SET locks the node, so that no user's relationship can arrive between the check and the DELETE.
UNWIND $id AS id
MATCH (n:{{label}} {id: id}) WHERE n.mirgraph IS NOT NULL
SET n.mirgraph = false
WITH n
WHERE size(labels(n)) = 1 AND all(key IN keys(n) WHERE key IN $owned) AND NOT EXISTS { (n)--() }
DELETE n
