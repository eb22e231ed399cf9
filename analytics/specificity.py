"""How much higher each miRNA stands for these seeds than for comparable ones."""

import numpy as np
import pandas as pd
from scipy import special

from analytics.caching import Arrays, cached_arrays
from analytics.facts import Facts
from analytics.null import Null, build_null
from analytics.view import Queries

COLUMNS = ["specificity", "fold", "p_value", "fdr"]


def specificity(facts: Facts, query: Queries, restart: float, tested: np.ndarray) -> pd.DataFrame:
    """A row for each miRNA, from the walk on the seed genes, or on the seed miRNAs where there are none.

    The false discovery rate is over the `tested` miRNAs. Empty where there is nothing to walk.
    """
    mirnas = len(facts.mirnas)
    walk = facts.walk(restart)
    pools = {
        "genes": (
            facts.as_nodes(genes=query.genes),
            np.concatenate([np.zeros(mirnas, bool), facts.can_seed]),
        ),
        "mirnas": (facts.as_nodes(mirnas=query.mirnas), np.arange(len(walk.degree)) < mirnas),
    }
    for name, (seeds, pool) in pools.items():
        if not (start := walk.start(seeds)).nnz:
            continue
        null = _cached_null(facts, name, restart, pool)
        scores = walk.scores(seeds, np.arange(mirnas))[0]
        expected, p_values = null.against(start.toarray()[0], scores)
        table = pd.DataFrame({
            "specificity": -special.ndtri(np.minimum(p_values, 1 - 1e-6)),
            "fold": np.divide(scores, expected, out=np.full(mirnas, np.nan), where=expected > 0),
            "p_value": p_values,
            "fdr": np.nan,
        })  # fmt: skip
        table.loc[tested, "fdr"] = false_discovery_rate(p_values[tested])
        return table
    return pd.DataFrame(np.nan, range(mirnas), COLUMNS)


def _cached_null(facts: Facts, name: str, restart: float, pool: np.ndarray) -> Null:
    def build() -> Arrays:
        return vars(build_null(facts.walk(restart), pool, len(facts.mirnas)))

    return Null(**cached_arrays(facts, "null", (name, restart), build))


def false_discovery_rate(p_values: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg. scipy.stats has it, but takes longer to import than a ranking takes.

    >>> false_discovery_rate(np.array([0.01, 0.04, 0.03])).round(3).tolist()
    [0.03, 0.04, 0.04]
    """
    order = np.argsort(-p_values)
    rates = np.empty(len(order))
    rates[order] = np.minimum.accumulate(p_values[order] * len(order) / np.arange(len(order), 0, -1))
    return rates
