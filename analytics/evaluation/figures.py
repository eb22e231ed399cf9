"""Each protocol's figure. Matplotlib is imported only when one is drawn."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from analytics.evaluation.scoring import Evaluation

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8C6D31", "#6A3D9A"]
_GREYS = {"popularity": "#444444", "shuffled": "#AAAAAA"}
_TITLES = {
    "auc": "AUC",
    "ap": "Average precision",
    "recall_at_50": "Recall at 50",
    "matched_auc": "Matched AUC",
    "genes_targeted": "Disease genes that\nare targets",
    "genes_targeted_by_known": "Disease genes targeted\nby these miRNAs",
    "mirnas_hitting_a_gene": "These miRNAs that\ntarget a disease gene",
}
_MOST_PANELS = 6
_MOST_BARS = 25


def _new(
    evaluation: "Evaluation", rows: int, columns: int, width: float, height: float, **options: Any
) -> tuple["Figure", Any]:
    from matplotlib.figure import Figure

    figure = Figure((width, height), layout="constrained")
    figure.suptitle(evaluation.title, parse_math=False)
    axes = figure.subplots(rows, columns, squeeze=False, **options)
    for each in axes.flat:
        each.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _colours(evaluation: "Evaluation") -> dict[str, str]:
    methods = list(evaluation.table["method"].unique())
    return {name: _GREYS.get(name, _COLOURS[at % len(_COLOURS)]) for at, name in enumerate(methods)}


def _intervals(axes: "Axes", evaluation: "Evaluation", measure: str, labels: bool) -> None:
    table, colours = evaluation.table, list(_colours(evaluation).values())
    places = np.arange(len(table))
    axes.hlines(places, table[f"{measure}_low"], table[f"{measure}_high"], colours, linewidth=2)
    axes.scatter(table[measure], places, c=colours, zorder=3)
    axes.set_yticks(places, table["method"] if labels else [""] * len(table))
    axes.set_ylim(len(table) - 0.5, -0.5)
    axes.set_xlabel(_TITLES[measure])
    axes.locator_params(axis="x", nbins=4)
    axes.grid(axis="y", color="#EEEEEE")
    if measure == "matched_auc":
        axes.axvline(0.5, color="#AAAAAA", linestyle=":")


def _roc(axes: "Axes", curves: pd.DataFrame, aucs: pd.Series, colours: dict[str, str]) -> None:
    for method, curve in curves.items():
        axes.plot(curve.index, curve, color=colours[str(method)], label=f"{method} {aucs[method]:.3f}")
    axes.plot([0, 1], [0, 1], ":", color="#CCCCCC")
    axes.set(xlabel="False positive rate", ylabel="True positive rate", xlim=(-0.01, 1), ylim=(0, 1.01))
    axes.legend(loc="lower right", frameon=False, title="AUC", fontsize="small")


def _largest(evaluation: "Evaluation", by: str, count: int) -> pd.DataFrame:
    return evaluation.per_disease.drop_duplicates("disease_id").nlargest(count, by)


def held_out(evaluation: "Evaluation") -> "Figure":
    assert evaluation.points is not None
    figure, [axes] = _new(evaluation, 1, 4, 11, 3.8, width_ratios=[2, 1, 1, 1])
    _roc(axes[0], evaluation.points, evaluation.table.set_index("method")["auc"], _colours(evaluation))
    for at, measure in enumerate(("ap", "recall_at_50", "matched_auc"), 1):
        _intervals(axes[at], evaluation, measure, labels=at == 1)
    return figure


def sweep(evaluation: "Evaluation") -> "Figure":
    table = evaluation.table
    swept, fixed = table.dropna(subset="restart"), table[table["restart"].isna()]
    labels = swept["method"] + swept["alpha"].map(", alpha {:g}".format).where(swept["alpha"].notna(), "")
    grid = swept.assign(label=labels).pivot(index="label", columns="restart", values="auc")
    figure, [[axes]] = _new(evaluation, 1, 1, 9, 1.7 + 0.45 * len(grid))
    image = axes.imshow(grid, cmap="viridis", aspect="auto")
    for (row, column), auc in np.ndenumerate(grid.to_numpy()):
        axes.text(
            column, row, f"{auc:.3f}", ha="center", va="center", color="black" if image.norm(auc) > 0.6 else "white"
        )
    axes.set_xticks(range(grid.shape[1]), [f"{restart:g}" for restart in grid.columns])
    axes.set_yticks(range(len(grid)), grid.index)
    axes.set_xlabel("Restart probability")
    axes.set_title(", ".join(f"{row.method} {row.auc:.3f}" for row in fixed.itertuples()), fontsize="medium")
    return figure


def truth(evaluation: "Evaluation") -> "Figure":
    assert evaluation.points is not None
    diseases = _largest(evaluation, "positives", _MOST_PANELS)
    columns = min(3, len(diseases))
    rows = -(-len(diseases) // columns)
    figure, axes = _new(evaluation, rows, columns, 0.6 + 3.6 * columns, 0.4 + 3.5 * rows)
    aucs = evaluation.per_disease.set_index(["disease_id", "method"])["auc"]
    for each, row in zip(axes.flat, diseases.itertuples(), strict=False):
        _roc(each, evaluation.points.loc[row.disease_id].T, aucs[row.disease_id], _colours(evaluation))
        each.set_title(f"{row.disease[:34]} ({row.positives})", parse_math=False, fontsize="medium")
    for unused in axes.flat[len(diseases) :]:
        unused.remove()
    return figure


def expression(evaluation: "Evaluation") -> "Figure":
    assert evaluation.points is not None
    diseases, colours = _largest(evaluation, "mirnas", 4), _colours(evaluation)
    figure, axes = _new(evaluation, len(diseases), len(colours), 4 * len(colours), 0.4 + 3.2 * len(diseases))
    results = evaluation.per_disease.set_index(["disease_id", "method"])
    for row_axes, disease in zip(axes, diseases.itertuples(), strict=True):
        for each, (method, colour) in zip(row_axes, colours.items(), strict=True):
            points = evaluation.points
            points = points[(points["disease_id"] == disease.disease_id) & (points["method"] == method)]
            each.scatter(points["change"], points["score"], s=8, alpha=0.25, color=colour, linewidths=0)
            bins = points.groupby(pd.qcut(points["change"], min(8, len(points) // 2), duplicates="drop"))
            each.errorbar(
                bins["change"].mean(), bins["score"].mean(), bins["score"].std(), fmt="o", color=colour, capsize=2
            )
            result = results.loc[disease.disease_id, method]
            title = f"{disease.disease[:34]}\nSpearman {result['spearman']:.2f}, p = {result['spearman_p']:.2g}"
            each.set_title(title, parse_math=False, fontsize="medium")
            each.set(xlabel=evaluation.title.removeprefix("Score against "), ylabel=f"{method} score")
            # A few hubs would squeeze everything else onto the axis.
            each.set_ylim(min(0, points["score"].min()), max(1.2 * points["score"].quantile(0.98), 1e-12))
    return figure


def top(evaluation: "Evaluation") -> "Figure":
    diseases, colours = _largest(evaluation, "listed", _MOST_BARS), _colours(evaluation)
    figure, [[axes]] = _new(evaluation, 1, 1, 8, 1.6 + 0.16 * len(diseases) * len(colours))
    overlaps = evaluation.per_disease.pivot(index="disease_id", columns="method", values="overlap").loc[
        diseases["disease_id"]
    ]
    places, height = np.arange(len(diseases)), 0.8 / len(colours)
    for at, (method, colour) in enumerate(colours.items()):
        axes.barh(places - 0.4 + (at + 0.5) * height, overlaps[method], height, color=colour, label=method)
    axes.vlines(diseases["expected"], places - 0.45, places + 0.45, "#D55E00", label="expected by chance")
    axes.set_yticks(places, diseases["disease"].str[:40], parse_math=False)
    axes.set(xlabel="Candidates in the list", ylim=(len(diseases) - 0.5, -0.5))
    axes.legend(frameon=False, loc="lower right")
    return figure


def coverage(evaluation: "Evaluation") -> "Figure":
    figure, [axes] = _new(evaluation, 1, 3, 8, 2.4)
    for at, measure in enumerate(list(_TITLES)[-3:]):
        _intervals(axes[at], evaluation, measure, labels=at == 0)
        axes[at].set_xlim(0, 1.02)
    return figure
