"""What ingest and analytics both need: the server, the store, names and tables."""
