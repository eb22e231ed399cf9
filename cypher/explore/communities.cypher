MATCH (c:Community) RETURN c.id AS id, c.name AS name, c.projection AS projection
