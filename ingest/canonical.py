"""What every source is parsed into: a few tables whose names are not resolved yet."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

_TEXT, _NUMBER, _INTEGER = "str", "float64", "int64"
_BLANKS = {_TEXT: "", _NUMBER: float("nan"), _INTEGER: 0}
_TYPES = {"row": _INTEGER, "pmid": _INTEGER, "position": _INTEGER} | dict.fromkeys(
    ("score", "weight", "log_fc"), _NUMBER
)


@dataclass(frozen=True)
class Shape:
    noun: str
    required: str  # a row that leaves one of these empty is skipped
    optional: str = ""

    @property
    def naming(self) -> bool:
        """Whether it says what names mean, and gives no relationships of its own."""
        return self.required.split()[0] in ("id", "accession", "kind") or "family" in self.required

    @property
    def columns(self) -> list[str]:
        return ["row", *self.required.split(), *self.optional.split()]


# `symbol` and `label` are what the file calls the gene or disease whose id stands beside them.
# Lists within a cell are joined by "|".
SHAPES = {
    "targets": Shape("miRNA-target", "mirna gene", "symbol evidence pmid score weight"),
    "interactions": Shape("protein interaction", "gene partner", "symbol partner_symbol score weight"),
    "gene_diseases": Shape("gene-disease", "gene disease", "symbol label score"),
    "mirna_diseases": Shape("miRNA-disease", "mirna disease", "level pmid category"),
    "expression": Shape("miRNA expression", "mirna disease", "log_fc direction experiment"),
    "mirna_similarity": Shape("miRNA similarity", "mirna partner", "weight"),
    "disease_similarity": Shape("disease similarity", "disease partner", "weight"),
    "lncrna_diseases": Shape("lncRNA-disease", "lncrna disease"),
    "mirna_lncrnas": Shape("miRNA-lncRNA", "mirna lncrna"),
    "genes": Shape("gene name", "id symbol", "description locus_type xrefs previous aliases"),
    "proteins": Shape("protein id", "id gene"),
    "mirna_entries": Shape("miRBase entry", "accession name", "hairpin chromosome position strand"),
    "mirna_aliases": Shape("miRNA alias", "accession aliases"),
    "hairpin_families": Shape("family member", "accession family", "name"),
    "seed_families": Shape("seed family member", "mirna family"),
    "disease_terms": Shape("disease term", "id label", "synonyms other_synonyms"),
    # relation: exact, parent, related, icd9_direct or icd9_mapped
    "disease_links": Shape("disease link", "id other relation"),
    "overrides": Shape("name override", "kind name means"),
}

Tables = dict[str, pd.DataFrame]


def shaped(name: str, rows: pd.DataFrame | None = None) -> pd.DataFrame:
    """`rows` with exactly the table's columns and types."""
    rows = pd.DataFrame() if rows is None else rows
    types = {column: _TYPES.get(column, _TEXT) for column in SHAPES[name].columns}
    blanks = {column: _BLANKS[kind] for column, kind in types.items()}
    absent = {column: blank for column, blank in blanks.items() if column not in rows}
    return rows.assign(**absent)[list(types)].fillna(blanks).astype(types)


@dataclass
class Source:
    """A loaded file. `details` are the properties of its Source node."""

    name: str
    tables: Tables
    details: dict[str, Any] = field(default_factory=dict)
