"""The Neo4j server that mirgraph installs and runs for its user."""
