"""What the exports of target prediction sites share."""

from collections.abc import Callable

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Reading


def parse_predicted(rows: pd.DataFrame, reading: Reading) -> Tables:
    return {"targets": reading.scored(rows).assign(evidence="predicted")}


def export_name(publisher: str) -> Callable[[Tables], str]:
    """A web export holds one miRNA or family, and must not replace the export for another."""

    def name(tables: Tables) -> str:
        mirnas = sorted(tables["targets"]["mirna"].str.lower().unique())
        return f"{publisher}-{mirnas[0].removeprefix('hsa-')}" if len(mirnas) <= 20 else publisher

    return name
