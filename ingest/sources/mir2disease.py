"""miR2Disease: published pairs with a direction and a year, but no PMID."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headless, Reading

_CATEGORIES = {"up-regulated": "expression_up", "down-regulated": "expression_down"}


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    change = rows["change"].str.lower()
    rows = reading.skip(rows.assign(category=change.map(_CATEGORIES)), change == "normal", "negative result")
    return {"mirna_diseases": rows}


LAYOUTS = [
    Headless(
        name="miR2Disease",
        terms="academic use only",
        cells={"mirna": r".*(mir|let).+", "disease": ".+", "change": r".*regulat.*|normal", "method": ".*",
               "year": r"\d{4}", "title": ".*"},
        parse=parse,
    )
]  # fmt: skip
