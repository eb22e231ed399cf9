"""Where each disease lies on a map. Only the edges decide, never a class."""

import numpy as np
import pandas as pd

from analytics.communities.detection import as_graph, seeded


def strongest_edges(edges: pd.DataFrame, each: int) -> pd.DataFrame:
    """The edges that are among the `each` heaviest of either end. Ties are spread evenly."""
    mixed = np.random.default_rng(0).permutation(len(edges))
    order = mixed[np.argsort(-edges["weight"].to_numpy()[mixed], kind="stable")]
    ends = pd.Series(edges[["start", "end"]].to_numpy()[order].ravel())
    kept = (ends.groupby(ends).cumcount().to_numpy() < each).reshape(-1, 2).any(axis=1)
    return edges.iloc[np.sort(order[kept])]


def force_directed(size: int, edges: pd.DataFrame, seed: int) -> np.ndarray:
    """Fruchterman and Reingold's layout, within -1 to 1."""
    if not size:
        return np.empty((0, 2))
    graph = as_graph(size, strongest_edges(edges, 5))
    with seeded(seed):
        places = np.array(graph.layout_fruchterman_reingold().coords)
    places -= places.mean(axis=0)
    return places / (np.abs(places).max() or 1)
