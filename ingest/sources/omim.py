"""OMIM's gene-disease pairs: NCBI's mim2gene_medgen, and the RWRMTN authors' table."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Headless, Reading, one_per_item

_GENE_ENTRY = "a gene's entry, not a disease"


def parse_mim2gene(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, rows["type"].str.lower() != "phenotype", _GENE_ENTRY)
    rows = reading.skip(rows, rows["comment"].str.contains("nondisease", case=False), "marked as no disease")
    return {"gene_diseases": rows.assign(gene=rows["gene"].replace("-", ""), disease="OMIM:" + rows["mim"])}


def parse_phenotypes(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, rows["prefix"] == "*", _GENE_ENTRY)
    rows = reading.skip(rows, rows["prefix"] == "^", "an entry that OMIM moved or removed")
    # A title ends with the entry's symbol: "ALZHEIMER DISEASE; AD".
    rows = rows.assign(label=rows["title"].str.replace(";.*", "", regex=True))
    return {
        "disease_terms": rows.assign(id=rows["disease"]),
        "gene_diseases": one_per_item(rows[rows["gene"] != ""], "gene", ","),
    }


LAYOUTS = [
    Headed(
        name="mim2gene",
        columns={"mim": "MIM number", "gene": "GeneID", "type": "type"},
        optional={"comment": "Comment"},
        parse=parse_mim2gene,
    ),
    Headless(
        name=None,
        cells={
            "disease": r"MIM\d{6}",
            "prefix": r"[#%*+^]?",
            "locus": ".*",
            "title": ".+",
            "gene": r"[\d, ]*",
        },
        parse=parse_phenotypes,
    ),
]
