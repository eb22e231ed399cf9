// Results also attach to users' own nodes, whose id may be a number or missing.
coalesce(
  head(COLLECT { MATCH (n:{{label}} {id: id}) RETURN n }),
  head(COLLECT { MATCH (n:{{label}} {id: toIntegerOrNull(id)}) RETURN n }),
  head(COLLECT { MATCH (n:{{label}}) WHERE elementId(n) = id RETURN n })
)
