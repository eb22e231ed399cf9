"""DISEASES (Jensen lab): the knowledge and experiments channels."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headless, Reading

_CELLS = {
    "protein": ".+",
    "gene": r"\S+",
    "disease": r"(DOID|ICD10|AmyCo):.+",
    "label": ".+",
    "database": ".+",
}
_STARS = r"\d([.,]\d+)?"


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = rows.assign(disease=rows["disease"].where(rows["disease"].str.upper().str.startswith("DOID"), rows["label"]))
    return {"gene_diseases": reading.scored(rows)}


LAYOUTS = [
    Headless(name="DISEASES-knowledge", cells=_CELLS | {"evidence": r"[a-z ]+", "score": _STARS}, parse=parse),
    Headless(name="DISEASES-experiments", cells=_CELLS | {"evidence": r".*\d.*", "score": _STARS}, parse=parse),
]
