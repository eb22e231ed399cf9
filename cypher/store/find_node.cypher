head(COLLECT { MATCH (n:{{label}} {id: id}) RETURN n })
