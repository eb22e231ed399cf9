"""Publishers' files to canonical tables to the graph."""
