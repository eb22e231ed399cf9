"""The random walk with restart, which every walking method shares.

    p = (1 - r) W p + r p0,    W = A D^-1

With c = 1 - r and the symmetric S = D^-1/2 A D^-1/2, that is p = r D^1/2 (I - c S)^-1 D^-1/2 p0. The
eigenvalues of S lie in [-1, 1], so Chebyshev iteration solves it in a number of steps known beforehand.
By symmetry, one solve gives either all scores of one seed set or one node's score for all seed sets.
"""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analytics.arrays import Sparse, distinct_rows, reciprocal, scaled, shares
from mircore.errors import ConvergenceError

EXACT = 1e-13
_MOST_STEPS = 2000
_BLOCK = 32
_FEW = 256  # up to this many solves, precision is cheap


class Walk:
    def __init__(self, adjacency: Sparse, restart: float) -> None:
        """`adjacency` is symmetric, with non-negative weights and no self-loops."""
        self.adjacency = adjacency
        self.restart = restart
        self.degree = adjacency.sum(axis=1)
        self._root = np.sqrt(self.degree)
        inverse_root = reciprocal(self._root)
        self._step = scaled(adjacency, (1 - restart) * inverse_root, inverse_root)

    def start(self, seeds: Sparse) -> Sparse:
        """Each row of weights as p0. A seed without edges is not walked, and the others share its part."""
        return shares(scaled(seeds, columns=self.degree > 0))

    def scores(self, seeds: Sparse, nodes: np.ndarray) -> np.ndarray:
        """p at `nodes`, with a row for each row of seed weights."""
        starts = scaled(self.start(seeds), columns=reciprocal(self._root))
        # Equal seed sets, and nodes with equal neighbours, are solved once.
        first_starts, start_of = distinct_rows(starts)
        starts = starts[first_starts]
        ends = Sparse(
            (self.restart * self._root[nodes], nodes, np.arange(len(nodes) + 1)),
            shape=(len(nodes), len(self.degree)),
        )
        many = min(len(first_starts), len(nodes)) > _FEW
        scores = np.empty((len(first_starts), len(nodes)), np.float32 if many else np.float64)
        if len(first_starts) <= len(nodes):
            for block, solved in self._solve_rows(starts, ends, many):
                scores[block] = solved.T
        else:
            for block, solved in self._solve_rows(ends, starts, many):
                scores[:, block] = solved
        np.maximum(scores, 0, out=scores)
        return scores if len(first_starts) == len(start_of) else scores[start_of]

    def _solve_rows(self, sides: Sparse, readers: Sparse, rough: bool) -> Iterator[tuple[slice, np.ndarray]]:
        dtype, tolerance = (np.float32, 1e-7) if rough else (np.float64, EXACT)
        step, readers = self._step.astype(dtype), readers.astype(dtype)

        def solve(block: slice) -> tuple[slice, np.ndarray]:
            right = sides[block].T.astype(dtype).toarray(order="C")
            return block, readers @ chebyshev(step.__matmul__, right, 1 - self.restart, tolerance)

        blocks = [slice(at, at + _BLOCK) for at in range(0, sides.shape[0], _BLOCK)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            yield from pool.map(solve, blocks)


def chebyshev(
    step: Callable[[np.ndarray], np.ndarray], right: np.ndarray, radius: float, tolerance: float
) -> np.ndarray:
    """Solve x = step(x) + right, for a symmetric `step` whose eigenvalues lie within `radius`."""
    rate = radius / (1 + math.sqrt(1 - radius**2))
    steps = math.ceil(math.log(tolerance / 2) / math.log(rate))
    if steps > _MOST_STEPS:
        raise ConvergenceError(f"The walk does not converge in {_MOST_STEPS:,} steps. Raise --restart.")
    before, current, weight = np.zeros_like(right), right, 2.0
    for _ in range(steps):
        weight = 1 / (1 - radius**2 * weight / 4)
        following = step(current)
        following += right
        following -= before
        following *= weight
        following += before
        before, current = current, following
    if not np.abs(current - before).max(initial=0) <= 1e3 * tolerance * np.abs(current).max(initial=0):
        raise ConvergenceError("The walk did not converge. Check that every edge weight is a positive number.")
    return current
