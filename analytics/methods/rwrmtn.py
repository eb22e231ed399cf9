"""RWRMTN (Le et al., 2017): a walk from the known miRNAs and their targets, along target edges alone.

The known miRNAs share alpha of p0; the union of their targets shares the rest equally.
"""

import numpy as np

from analytics.arrays import binary, scaled, shares
from analytics.methods.method import Method, Reads
from analytics.settings import Parameters
from analytics.view import Queries, View


def score(view: View, queries: Queries, parameters: Parameters) -> np.ndarray:
    facts = view.facts
    targets = facts.require_targets("rwrmtn")
    mirnas = scaled(queries.mirnas, columns=facts.in_network)
    seeds = facts.as_nodes(parameters.alpha * shares(mirnas), (1 - parameters.alpha) * shares(binary(mirnas @ targets)))
    return facts.walk(parameters.restart, interactions=False).scores(seeds, np.arange(len(facts.mirnas)))


METHOD = Method("rwrmtn", score, Reads.MIRNAS, ("restart", "alpha"))
