"""How well one ranking places its positives. Tied scores get no benefit from their order."""

from typing import NamedTuple

import numpy as np
from scipy import special

RECALL_AT = 50
BIN_SIZE = 20


class Metrics(NamedTuple):
    auc: float
    ap: float
    recall_at_50: float
    matched_auc: float


def above_and_tied(scores: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each score, how many of `among` are higher, and how many equal."""
    ordered = np.sort(among)
    left, right = np.searchsorted(ordered, scores, "left"), np.searchsorted(ordered, scores, "right")
    return len(ordered) - right, right - left


def beaten(scores: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each score, the share of `among` that it beats, with a tie as a half."""
    above, tied = above_and_tied(scores, among)
    return 1 - (above + tied / 2) / len(among)


def popularity_bins(popularity: np.ndarray, strong_targets: np.ndarray) -> np.ndarray:
    bins = np.empty(len(popularity), int)
    bins[np.lexsort((-strong_targets, -popularity))] = np.arange(len(popularity)) // BIN_SIZE
    return bins


def measure(scores: np.ndarray, positives: np.ndarray, negative: np.ndarray, bins: np.ndarray) -> Metrics:
    """`positives` are positions and `negative` is a mask. What is neither is not ranked.

    >>> measure(np.array([3.0, 2, 1]), np.array([1]), np.array([True, False, True]), np.zeros(3, int))
    Metrics(auc=0.5, ap=0.5, recall_at_50=1.0, matched_auc=0.5)
    """
    hits, misses = scores[positives], scores[negative]
    misses_above, misses_tied = above_and_tied(hits, misses)
    hits_above, hits_tied = above_and_tied(hits, hits)
    above, tied = misses_above + hits_above, misses_tied + hits_tied

    rivals = bins[positives, None] == bins[negative]
    wins = (rivals * (np.sign(hits[:, None] - misses) + 1) / 2).sum(axis=1)
    counts = rivals.sum(axis=1)
    return Metrics(
        auc=float(np.mean(1 - (misses_above + misses_tied / 2) / len(misses))),
        # As scikit-learn has it: a tie is one threshold.
        ap=float(np.mean((hits_above + hits_tied) / (above + tied))),
        recall_at_50=float(np.mean(np.clip((RECALL_AT - above) / tied, 0, 1))),
        matched_auc=float(np.mean(wins[counts > 0] / counts[counts > 0])) if counts.any() else np.nan,
    )


def delong(first: np.ndarray, second: np.ndarray, positive: np.ndarray, negative: np.ndarray) -> float:
    """The two-sided p-value that two rankings of the same items have the same AUC (DeLong et al., 1988)."""
    of_hits = beaten(first[positive], first[negative]) - beaten(second[positive], second[negative])
    of_misses = beaten(first[negative], first[positive]) - beaten(second[negative], second[positive])
    if min(len(of_hits), len(of_misses)) < 2:
        return np.nan
    variance = of_hits.var(ddof=1) / len(of_hits) + of_misses.var(ddof=1) / len(of_misses)
    if variance == 0:
        return float(of_hits.mean() == 0)
    return float(2 * special.ndtr(-abs(of_hits.mean()) / np.sqrt(variance)))
