"""From the graph to scores, evaluations and projections, and back."""
