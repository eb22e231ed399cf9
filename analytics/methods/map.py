"""MAP (Sumathipala and Weiss, 2020): a walk from the disease's genes along targets and protein interactions.

p0 is uniform on the genes, or follows their weights. It uses no known miRNA-disease pair.
"""

import numpy as np

from analytics.methods.method import Method, Reads
from analytics.settings import Parameters
from analytics.view import Queries, View


def score(view: View, queries: Queries, parameters: Parameters) -> np.ndarray:
    facts = view.facts
    facts.require_targets("map")
    return facts.walk(parameters.restart).scores(facts.as_nodes(genes=queries.genes), np.arange(len(facts.mirnas)))


METHOD = Method("map", score, Reads.GENES, ("restart",))
