"""HGNC: approved gene symbols, with their history and ids."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, rows["status"].str.contains("withdrawn", case=False), "withdrawn entry")
    entrez = rows["entrez"].str.replace(r"[.,]0$", "", regex=True)
    ensembl = ("ENSEMBL:" + rows["ensembl"]).where(rows["ensembl"] != "", "")
    transcripts = rows["mane"].str.replace(r"^[^|]*\||\.\d+$", "", regex=True)
    genes = rows.assign(
        id=("NCBIGene:" + entrez).where(entrez != "", rows["hgnc"]),
        xrefs=rows["hgnc"] + "|" + ensembl + "|" + rows["refseq"] + "|" + transcripts,
        # The web form's downloads separate with commas.
        **{column: rows[column].str.replace(", ", "|") for column in ("previous", "aliases")},
    )
    return {"genes": genes}


LAYOUTS = [
    Headed(
        name="HGNC",
        columns={"hgnc": "hgnc_id", "symbol": "symbol|Approved symbol", "description": "name|Approved name"},
        optional={
            "status": "status",
            "locus_type": "locus_type",
            "aliases": "alias_symbol|Alias symbols",
            "previous": "prev_symbol|Previous symbols",
            "entrez": "entrez_id|NCBI Gene ID",
            "ensembl": "ensembl_gene_id",
            "refseq": "refseq_accession",
            "mane": "mane_select",
        },
        parse=parse,
    )
]
