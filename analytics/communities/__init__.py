"""Disease projections and their communities."""
