"""Thousands of solves in float32, by successive over-relaxation compiled with Numba.

A sweep uses each new value at once, so it needs about six passes over the edges where a series needs ten.
The last sweep's changes estimate each seed set's error; one above the tolerance is solved again on its own.
"""

import math

import numba
import numpy as np

from analytics.arrays import Sparse, row_sizes
from analytics.walk.blocks import in_blocks
from analytics.walk.exact import MOST_STEPS
from mircore.errors import ConvergenceError

TOLERANCE = 1e-5
WIDTH = 64  # known at compile time, so that a row's sums stay in vector registers
_CACHE_LINE = 64
_MARGIN = 1.5
_ROUNDING = 3e-7
_RUN = 128  # a hub's thousands of terms are added in runs, or float32 would drift past the tolerance


def between(step: Sparse, c: float, starts: Sparse, ends: Sparse) -> np.ndarray:
    """starts (I - step)^-1 ends^T, where `step` is c S."""
    step, starts, ends = (matrix.astype(np.float32) for matrix in (step, starts, ends))
    result = np.zeros((starts.shape[0], ends.shape[0]), np.float32)
    remaining = np.arange(len(result))
    if len(result) > len(result.T):
        errors = _relax(step, c, ends, starts, result, 2 * TOLERANCE)
        remaining = np.flatnonzero(errors > TOLERANCE * result.sum(axis=1))
    solved = np.zeros((len(remaining), len(result.T)), np.float32)
    _relax(step, c, starts[remaining], ends, solved.T, TOLERANCE / 2)
    result[remaining] = solved
    return result


def _relax(step: Sparse, c: float, sides: Sparse, readers: Sparse, result: np.ndarray, tolerance: float) -> np.ndarray:
    """Fill `result` with readers (I - step)^-1 sides^T, and estimate the L1 error of each of its rows."""
    size = step.shape[0]
    importance = readers.sum(axis=0).astype(np.float32)
    # Hubs first, since most values depend on them; the sides last, since they start out nearly right.
    is_side = sides.sum(axis=0) > 0
    order = np.lexsort((-row_sizes(step), is_side & (importance == 0))).astype(np.uint32)
    read, unread = np.split(order, [np.flatnonzero(importance[order]).max(initial=0) + 1])
    # Unsigned positions spare Numba its check for negative indices.
    unsigned = f"u{step.indices.itemsize}"
    matrix = step.indptr.view(unsigned), step.indices.view(unsigned), step.data
    best_factor = 2 / (1 + math.sqrt(1 - c**2))

    def solve(rows: np.ndarray) -> np.ndarray:
        right, values, changes = _new_block(size), _new_block(size), np.zeros(size, np.float32)
        entries = sides[rows].tocoo()
        right[entries.col, entries.row] = values[entries.col, entries.row] = entries.data
        earlier = math.inf
        for sweep in range(MOST_STEPS):
            factor = np.float32(best_factor if sweep else 1)
            change, total = _sweep(*matrix, read, right, values, factor, importance, changes)
            # The changes still to come are a geometric series, at the rate just seen with a margin.
            rate, earlier = min(_MARGIN * change.sum() / earlier, c), max(change.sum(), 1e-30)
            to_come = rate / (1 - rate)
            if sweep > 2 and ((to_come * change <= tolerance * total) | (change <= _ROUNDING * total)).all():
                result[:, rows] = np.maximum(readers @ values, 0)[:, : len(rows)]
                return to_come * changes
            _sweep(*matrix, unread, right, values, factor, importance, changes)
        raise ConvergenceError(f"The walk did not converge in {MOST_STEPS:,} sweeps. Raise --restart.")

    changes = sum(in_blocks(solve, np.flatnonzero(row_sizes(sides)), WIDTH), np.zeros(size, np.float32))
    return readers @ changes


def _new_block(rows: int) -> np.ndarray:
    """Zeros, with every row on whole cache lines: the sweep is bound by fetching them."""
    memory = np.zeros(rows * WIDTH + _CACHE_LINE, np.float32)
    start = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[start : start + rows * WIDTH].reshape(rows, WIDTH)


@numba.njit(nogil=True, fastmath=True, cache=True)
def _sweep(
    row_starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    rows: np.ndarray,
    right: np.ndarray,
    values: np.ndarray,
    factor: np.float32,
    importance: np.ndarray,
    row_changes: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Update `rows` of `values` in place. Gives each lane's change and total, weighted by `importance`."""
    sums, run = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    changes, totals = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    for row in rows:
        sums[:] = 0
        at, end = np.int64(row_starts[row]), np.int64(row_starts[row + 1])
        while at + 4 <= end:
            run[:] = 0
            run_end = min(end, at + _RUN)
            while at + 4 <= run_end:  # four at a time, to keep four fetches in flight
                a, b, c, d = columns[at], columns[at + 1], columns[at + 2], columns[at + 3]
                u, v, w, x = weights[at], weights[at + 1], weights[at + 2], weights[at + 3]
                for lane in range(WIDTH):
                    run[lane] += u * values[a, lane] + v * values[b, lane] + w * values[c, lane] + x * values[d, lane]
                at += 4
            for lane in range(WIDTH):
                sums[lane] += run[lane]
        for last in range(at, end):
            column, entry = columns[last], weights[last]
            for lane in range(WIDTH):
                sums[lane] += entry * values[column, lane]
        for lane in range(WIDTH):
            sums[lane] = factor * (sums[lane] + right[row, lane] - values[row, lane])
        for lane in range(WIDTH):
            values[row, lane] += sums[lane]
        weight = importance[row]
        if weight > 0:
            row_change = np.float32(0)
            for lane in range(WIDTH):
                row_change += abs(sums[lane])
                changes[lane] += weight * abs(sums[lane])
            for lane in range(WIDTH):
                totals[lane] += weight * values[row, lane]
            row_changes[row] = row_change
    return changes, totals
