import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from analytics.evaluation.metrics import delong, measure, popularity_bins
from analytics.evaluation.scoring import FALSE_POSITIVE_RATES, roc_curve, summarise


@given(st.integers(0, 10**6), st.sampled_from([3, 20, 10**6]))
def test_metrics_equal_scikit_learns_and_a_plain_loops(seed, levels):
    random = np.random.default_rng(seed)
    scores, role = random.integers(levels, size=150).astype(float), random.permutation([1] * 12 + [0] * 130 + [2] * 8)
    bins, ranked = popularity_bins(random.integers(5, size=150), random.integers(5, size=150)), role < 2
    found = measure(scores, np.flatnonzero(role == 1), role == 0, bins)
    assert found.auc == pytest.approx(roc_auc_score(role[ranked], scores[ranked]))
    assert found.ap == pytest.approx(average_precision_score(role[ranked], scores[ranked]))

    matched = []
    for at in np.flatnonzero(role == 1):
        rivals = scores[(role == 0) & (bins == bins[at])]
        matched.append(roc_auc_score([1] + [0] * len(rivals), [scores[at], *rivals]))
    assert found.matched_auc == pytest.approx(np.mean(matched))
    orders = [np.lexsort((random.random(142), -scores[ranked])) for _ in range(300)]
    assert found.recall_at_50 == pytest.approx(
        np.mean([role[ranked][order[:50]].sum() / 12 for order in orders]), abs=0.03
    )
    assert np.trapezoid(roc_curve(scores[role == 1], scores[role == 0]), FALSE_POSITIVE_RATES) == pytest.approx(
        found.auc, abs=0.01
    )


def test_delong_rejects_at_its_level_and_finds_a_real_gap():
    random, positive = np.random.default_rng(0), np.arange(200) < 50

    def p_value(lead):
        shared = random.normal(size=200) + positive
        return delong(
            shared + random.normal(size=200) + lead * positive, shared + random.normal(size=200), positive, ~positive
        )

    assert 0.035 < np.mean([p_value(0) < 0.05 for _ in range(2000)]) < 0.07
    assert np.mean([p_value(1.5) < 0.05 for _ in range(100)]) > 0.95


def test_intervals_are_as_wide_as_the_standard_error_and_the_lead_is_paired():
    values = np.random.default_rng(0).random(400)
    rows = [
        pd.DataFrame({"method": name, "disease_id": range(400), "ap": factor * values})
        for name, factor in (("a", 2), ("popularity", 1))
    ]
    table = summarise(pd.concat(rows), ["ap"]).set_index("method")
    assert table["ap_high"]["popularity"] - table["ap_low"]["popularity"] == pytest.approx(
        3.92 * values.std() / 20, rel=0.1
    )
    assert table.loc["a", ["lead_low", "lead", "lead_high"]].tolist() == pytest.approx([2, 2, 2])
