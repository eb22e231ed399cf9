{{ends}}
CALL (a, b, i) {
  MATCH (a)-[r:{{label}}]->(b) WHERE r.mirgraph = true AND {{same_qualifier}}
  SET r += {mirgraph: true{{assignments}}}
}
