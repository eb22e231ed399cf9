"""The GWAS Catalog's associations: genome-wide significant hits on one trait."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading, one_per_item
from mircore.tables.numbers import numbers

GENOME_WIDE = 5e-8


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, ~(numbers(rows, "p", reading.file) <= GENOME_WIDE), f"p above {GENOME_WIDE:g}")
    rows = reading.skip(rows, rows["uri"].str.contains(","), "mapped to several traits at once")
    rows = reading.skip(rows, rows["gene"].str.contains(" - "), "between two genes")
    term = rows["uri"].str.replace(".*/", "", regex=True)
    label = rows["label"].mask(rows["label"] == "", rows["reported"])
    known = term.str.match(r"(?i)(EFO|MONDO|HP|Orphanet)_")
    pairs = rows.assign(disease=term.where(known, label), label=label)
    return {"gene_diseases": one_per_item(pairs, "gene", r"[,;]| x ")}


LAYOUTS = [
    Headed(
        name="GWAS-Catalog",
        columns={"reported": "DISEASE/TRAIT", "gene": "MAPPED_GENE", "p": "P-VALUE"},
        optional={"label": "MAPPED_TRAIT", "uri": "MAPPED_TRAIT_URI"},
        parse=parse,
    )
]
