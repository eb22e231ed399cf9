MATCH (s:Source {starter: true}) RETURN 1 LIMIT 1
