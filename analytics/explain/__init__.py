"""Why this miRNA for this disease."""
