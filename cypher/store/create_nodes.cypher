// A user's own node with this id is attached to, never marked or overwritten.
UNWIND range(0, size($id) - 1) AS i
MERGE (n:{{label}} {id: $id[i]})
ON CREATE SET n += {mirgraph: true{{assignments}}}
