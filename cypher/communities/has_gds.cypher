SHOW PROCEDURES YIELD name WHERE name = 'gds.louvain.stream' RETURN count(*) > 0
