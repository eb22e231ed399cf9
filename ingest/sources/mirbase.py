"""miRBase: hairpins and their arms (the GFF, or miRNA.dat), the alias file, and the families."""

import re

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headless, Reading, Text
from mircore.errors import InputError
from mircore.names.match import OTHER_SPECIES


def parse_gff(rows: pd.DataFrame, reading: Reading) -> Tables:
    def attribute(name: str) -> pd.Series:
        return rows["attributes"].str.extract(rf"\b{name}=([^;]+)", expand=False).fillna("")

    rows = rows.assign(accession=attribute("Alias"), name=attribute("Name"), hairpin=attribute("Derives_from"))
    rows = rows.assign(hairpin=rows["hairpin"].str.replace(r"_\d+$", "", regex=True))
    return {"mirna_entries": reading.skip(rows, ~rows["name"].str.startswith("hsa-"), OTHER_SPECIES)}


def parse_aliases(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, ~rows["aliases"].str.contains("hsa-"), OTHER_SPECIES)
    return {"mirna_aliases": rows.assign(aliases=rows["aliases"].str.strip(";").str.replace(";", "|"))}


def _require_whole(content: str, reading: Reading) -> None:
    if not content.rstrip().endswith("//"):
        raise InputError(f"{reading.file} is truncated: its last entry does not end with '//'. Download it again.")


def parse_entries(content: str, reading: Reading) -> Tables:
    """miRNA.dat has every species and no positions, but also the hairpins that the GFF cannot place."""
    _require_whole(content, reading)
    entries = content.split("\n//")[:-1]
    rows = []
    for entry in entries:
        if hairpin := re.search(r"^ID +(hsa-\S+).*?^AC +(MI\d+)", entry, re.MULTILINE | re.DOTALL):
            arms = re.findall(r'/accession="(MIMAT\d+)"\s+FT +/product="([^"]+)"', entry)
            rows += [(hairpin[2], hairpin[1], ""), *((*arm, hairpin[2]) for arm in arms)]
        else:
            reading.skipped[OTHER_SPECIES] += 1
    reading.rows = len(entries)
    return {"mirna_entries": pd.DataFrame(rows, columns=["accession", "name", "hairpin"])}


def parse_families(content: str, reading: Reading) -> Tables:
    _require_whole(content, reading)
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
    Text(name="miRBase-entries", signature=r"\AID +\S+ +standard; RNA;", parse=parse_entries),
    Headless(name="miRBase", cells=_GFF, parse=parse_gff),
    Headless(name="miRBase-aliases", cells={"accession": r"MI(MAT)?\d{7}", "aliases": ".+;"}, parse=parse_aliases),
]
