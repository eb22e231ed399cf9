"""One rule for whether a published figure reproduces."""

import pandas as pd

from benchmarks.common import write_table

CLOSE = 0.02


def write_results(name: str, rows: list[tuple[str, float, float]], close: float = CLOSE) -> None:
    """Each row is a result, the paper's figure and ours."""

    def verdict(paper: float, ours: float) -> str:
        return (
            ""
            if pd.isna(paper)
            else "yes"
            if abs(ours - paper) <= close
            else f"no, {'higher' if ours > paper else 'lower'}"
        )

    table = [
        (what, "" if pd.isna(paper) else f"{paper:g}", f"{ours:.3f}".removesuffix(".000"), verdict(paper, ours))
        for what, paper, ours in rows
    ]
    write_table("papers.md", name, pd.DataFrame(table, columns=["Result", "Paper", "Ours", "Reproduces"]))
