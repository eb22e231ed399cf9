UNWIND range(0, size($id) - 1) AS i
MATCH (n:{{label}} {id: $id[i]}) WHERE n.mirgraph IS NOT NULL
SET n += {mirgraph: true{{assignments}}}
