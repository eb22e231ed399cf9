"""miRBase: the GFF of hairpins and their arms, the alias file, and the families."""

import re
from typing import IO

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import OTHER_SPECIES, Headless, Reading, Text
from mircore.errors import InputError


def parse_gff(rows: pd.DataFrame, reading: Reading) -> Tables:
    def attribute(name: str) -> pd.Series:
        return rows["attributes"].str.extract(rf"\b{name}=([^;]+)", expand=False).fillna("")

    rows = rows.assign(accession=attribute("Alias"), name=attribute("Name"), hairpin=attribute("Derives_from"))
    rows = rows.assign(hairpin=rows["hairpin"].str.replace(r"_\d+$", "", regex=True))
    return {"mirna_entries": reading.skip(rows, ~rows["name"].str.startswith("hsa-"), OTHER_SPECIES)}


def parse_aliases(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, ~rows["aliases"].str.contains("hsa-"), OTHER_SPECIES)
    return {"mirna_aliases": rows.assign(aliases=rows["aliases"].str.strip(";").str.replace(";", "|"))}


def parse_families(text: IO[str], reading: Reading) -> Tables:
    content = text.read()
    if not content.rstrip().endswith("//"):
        raise InputError(f"{reading.file} is truncated: its last family does not end with '//'.")
    members = [
        (accession, f"miRBase:{family}", name)
        for family, name, body in re.findall(r"^AC +(\S+)\s+ID +(\S+)(.*?)^//", content, re.MULTILINE | re.DOTALL)
        for accession in re.findall(r"^MI +(\S+) +hsa-", body, re.MULTILINE)
    ]
    reading.rows = content.count("\nMI ")
    reading.skipped[OTHER_SPECIES] += reading.rows - len(members)
    return {"hairpin_families": pd.DataFrame(members, columns=["accession", "family", "name"])}


_GFF = {
    "chromosome": ".+", "source": ".+", "type": "miRNA.*", "position": r"\d+", "end": r"\d+", "score": ".+",
    "strand": "[-+.]", "phase": ".+", "attributes": ".*Alias=MI.+",
}  # fmt: skip
LAYOUTS = [
    Text(name="miRBase-families", signature=r"\AAC +MIPF\d+", parse=parse_families),
    Headless(name="miRBase", cells=_GFF, parse=parse_gff),
    Headless(name="miRBase-aliases", cells={"accession": r"MI(MAT)?\d{7}", "aliases": ".+;"}, parse=parse_aliases),
]
