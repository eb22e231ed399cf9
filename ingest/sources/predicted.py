"""What the exports of target prediction sites share."""

from collections.abc import Callable

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Reading
from mircore.names.mirnas import mirna_key

_FEW = 20


def parse_predicted(rows: pd.DataFrame, reading: Reading) -> Tables:
    return {"targets": reading.scored(rows).assign(evidence="predicted")}


def export_name(publisher: str) -> Callable[[Tables], str]:
    """A web export holds one miRNA, family or gene, and must not replace the export for another."""

    def name(tables: Tables) -> str:
        mirnas, genes = (tables["targets"][column].unique() for column in ("mirna", "gene"))
        if 0 < len(mirnas) <= min(_FEW, len(genes)):
            return f"{publisher}-{min(map(mirna_key, mirnas))}"
        return f"{publisher}-{min(genes).upper()}" if 0 < len(genes) <= _FEW else publisher

    return name
