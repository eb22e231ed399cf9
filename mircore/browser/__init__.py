"""What we add to Neo4j Browser: a guide, a style and a log-in page. None depends on the graph or holds a secret."""
