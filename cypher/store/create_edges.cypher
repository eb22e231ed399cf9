{{ends}}
CREATE (a)-[:{{label}} {mirgraph: true{{assignments}}}]->(b)
