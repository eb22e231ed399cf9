SHOW PROCEDURES YIELD name WHERE name = $procedure RETURN count(*) > 0
