MATCH (s:MirgraphState {id: 'state'}) RETURN properties(s) AS state
