"""A lab's own table: two columns of names and perhaps a weight, with or without a header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import pandas as pd

from ingest.canonical import SHAPES, Tables
from ingest.kinds import TableKind
from ingest.layouts import Layout, Reading, one_per_item, parse_batches
from ingest.sources.lab_columns import ENTITIES, LabColumn, survey
from mircore.errors import InputError
from mircore.tables.numbers import MISSING, numbers
from mircore.tables.table import Columns, Table

_ENDS = {
    TableKind.TARGETS: ("mirna", "gene"),
    TableKind.PREDICTED_TARGETS: ("mirna", "gene"),
    TableKind.INTERACTIONS: ("gene", "gene"),
    TableKind.GENE_DISEASES: ("gene", "disease"),
    TableKind.MIRNA_DISEASES: ("mirna", "disease"),
    TableKind.EXPRESSION: ("mirna", "disease"),
    TableKind.MIRNA_SIMILARITY: ("mirna", "mirna"),
    TableKind.DISEASE_SIMILARITY: ("disease", "disease"),
    TableKind.LNCRNA_DISEASES: ("lncrna", "disease"),
    TableKind.MIRNA_LNCRNAS: ("mirna", "lncrna"),
}
# Kinds that the cells cannot tell apart, and what the file's name or headings then give away.
_BY_FILE_NAME = {
    TableKind.TARGETS: [("targetscan|mirdb|predict", TableKind.PREDICTED_TARGETS), ("lnc", TableKind.MIRNA_LNCRNAS)],
    TableKind.GENE_DISEASES: [("lnc", TableKind.LNCRNA_DISEASES)],
    TableKind.MIRNA_DISEASES: [("dbdemc", TableKind.EXPRESSION)],
}
_DETAILS = ("weight", "score", "pmid", "log_fc", "species", "evidence")
_PLAIN_WIDTH = 3
_ID_HEADING = re.compile(r"(?i)id$|accession|entrez|ensembl")


class _UnclearError(Exception):
    """Why the table cannot be read without a guess."""


@dataclass(frozen=True, kw_only=True)
class LabTable(Layout):
    kind: TableKind | None = None

    def read(self, table: Table, reading: Reading) -> Iterator[Tables]:
        try:
            if (found := survey(table)) is None:
                raise _UnclearError("it has no two columns")
            if not found.columns:
                raise InputError(f"{table.name} has a header but no rows.")
            ends = _find_ends(found.columns, self.kind)
            details = _find_details([column for column in found.columns if column not in ends])
            kind = self.kind or _guess_kind(ends, details, found.columns, table.name)
        except _UnclearError as why:
            raise InputError(
                f"{table.name} is not a layout that mirgraph knows, and {why}. For a table of your own, give it a "
                "header with two of mirna, gene, disease and lncrna (and weight), or name its kind with --as."
            ) from None
        used = _oriented(ends, kind) | _kept_by(kind, details)
        places = ", ".join(f"{name} in column {column.position + 1}" for name, column in used.items())
        reading.remarks.append(f"read as {kind} ({places})" + ("" if self.kind else "; --as overrules this"))
        if unused := [column.label for column in found.columns if column not in used.values()]:
            reading.remarks.append(f"not used: {', '.join(unused)}")
        columns = Columns({name: column.position for name, column in used.items()}, found.first_row, found.width)
        return parse_batches(table, columns, partial(_parse, kind), reading)


def _find_ends(columns: list[LabColumn], kind: TableKind | None) -> list[LabColumn]:
    """The two columns of names: the surest ones, if no third is as sure."""
    declared = [column for column in columns if column.declared and (not kind or column.declared in _ENDS[kind])]
    # An id beside its symbol or label is one entity given twice.
    one_each = list({column.declared: column for column in reversed(declared)}.values())[::-1]
    if len(one_each) == 2:
        return sorted(one_each, key=lambda column: column.position)
    others = [column for column in columns if column not in declared and column.role not in _DETAILS]
    candidates = declared
    for less_sure in (
        [column for column in others if column.role],
        [column for column in others if not column.role and column.content in ENTITIES],
        [column for column in others if not column.role and column.content == "integer"],
    ):
        if len(candidates) < 2:
            candidates = [*candidates, *less_sure]
    if len(candidates) > 2:
        # Such as the "pp" between the names of a Cytoscape file, or a method beside a miRNA and its target.
        candidates = [
            column
            for column in candidates
            if column.declared or (len(set(column.cells)) > 1 and (not kind or column.entity in _ENDS[kind]))
        ]
    if len(candidates) != 2:
        raise _UnclearError(
            "more than two of its columns could hold the names"
            if len(candidates) > 2
            else "it has no two columns of miRNAs, genes or diseases"
        )
    return sorted(candidates, key=lambda column: column.position)


def _find_details(columns: list[LabColumn]) -> dict[str, LabColumn]:
    details: dict[str, LabColumn] = {}
    has_header = any(column.heading for column in columns)
    for column in columns:
        role = column.role
        if not has_header and column.content in ("number", "integer"):
            role = "pmid" if all(re.fullmatch(r"\d{7,8}", cell) for cell in column.cells) else "weight"
        if role in details and role in ("weight", "score"):
            raise _UnclearError(f"more than one of its columns could be the {role}")
        if role in _DETAILS:
            details.setdefault(role, column)
    return details


def _guess_kind(ends: list[LabColumn], details: dict[str, LabColumn], columns: list[LabColumn], file: str) -> TableKind:
    _require_evident(ends, [column for column in columns if column not in details.values()])
    entities = sorted(column.entity for column in ends)
    kind = next((kind for kind, its_ends in _ENDS.items() if sorted(its_ends) == entities), None)
    if kind is None:
        raise _UnclearError(f"mirgraph has no {'-'.join(entities)} edges")
    if "log_fc" in details and kind is TableKind.MIRNA_DISEASES:
        return TableKind.EXPRESSION
    if "log_fc" in details and entities[0] == entities[1]:
        raise _UnclearError("it holds fold changes but names no disease (`mirgraph rank` takes it as a seed list)")
    if entities[0] == entities[1] and sum(bool(_ID_HEADING.search(column.heading)) for column in ends) == 1:
        raise _UnclearError("its two columns seem to be the names and ids of the same things")
    clues = " ".join([file, *(column.heading for column in ends)])
    says_gene = any(column.role == "gene" for column in ends)
    for pattern, hinted in _BY_FILE_NAME.get(kind, []):
        if re.search(pattern, clues, re.IGNORECASE) and not (says_gene and "lncrna" in _ENDS[hinted]):
            return hinted
    return kind


def _require_evident(ends: list[LabColumn], columns: list[LabColumn]) -> None:
    """Any table has two columns of words or numbers, and they must not pass for edges."""
    guessed = [column for column in ends if not (column.declared or column.role)]
    if not guessed:
        return
    if len(columns) > _PLAIN_WIDTH or any(column.heading for column in guessed):
        raise _UnclearError("its headings do not say which columns hold the names")
    if {column.content for column in ends} == {"gene", "integer"}:
        raise _UnclearError("its numbers could be Entrez ids or weights")
    cells = [cell for column in ends for cell in column.cells]
    if sum(bool(re.search(r"\d|^[A-Z-]{2,}$", cell)) for cell in cells) < 0.2 * len(cells):
        raise _UnclearError("nothing in it looks like a miRNA, a gene or an id")


def _oriented(ends: list[LabColumn], kind: TableKind) -> dict[str, LabColumn]:
    start, end = _ENDS[kind]

    def fit(first: LabColumn, second: LabColumn) -> int:
        return sum(
            1 + bool(column.declared) for column, entity in ((first, start), (second, end)) if column.entity == entity
        )

    first, second = ends if fit(*ends) >= fit(*ends[::-1]) else ends[::-1]
    return {start: first, "partner" if start == end else end: second}


def _kept_by(kind: TableKind, details: dict[str, LabColumn]) -> dict[str, LabColumn]:
    """The details that bear on this kind of edge. Any kind can be filtered by species, score or a weight of 0."""
    kept = {*SHAPES[kind.table].columns, "species", "score", "weight"}
    return {name: column for name, column in details.items() if name in kept}


def _parse(kind: TableKind, rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = rows.assign(
        **{name: rows[name].mask(rows[name].str.lower().isin(MISSING), "") for name in rows.columns.drop("row")}
    )
    if "species" in rows:
        rows = reading.human(rows, "species")
    if "score" in rows:
        rows = reading.scored(rows)
    if "pmid" in rows:
        rows = reading.cited(one_per_item(rows, "pmid", r"[;|]|(?<=\d{5}),(?!0$)"))
    if "log_fc" in rows:
        rows = rows.assign(log_fc=numbers(rows, "log_fc", reading.file))
    if "weight" in rows:
        rows = reading.weighted(rows.assign(weight=numbers(rows, "weight", reading.file)))
    elif "score" in rows and kind.table.endswith("similarity"):
        rows = reading.weighted(rows.assign(weight=rows["score"]))
    if "weight" in rows and "weight" in SHAPES[kind.table].columns:
        rows = reading.skip(rows, rows["weight"].isna(), "no weight")
    if kind is TableKind.GENE_DISEASES and "weight" in rows and "score" not in rows:
        rows = rows.assign(score=rows["weight"])
    return {kind.table: _with_evidence(kind, rows, reading) if kind.table == "targets" else rows}


def _with_evidence(kind: TableKind, rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    default = "predicted" if kind is TableKind.PREDICTED_TARGETS else "unspecified"
    if "evidence" not in rows:
        return rows.assign(evidence=default)
    rows = reading.skip(rows, rows["evidence"].str.contains("negative|non-functional", case=False), "negative result")
    stated = rows["evidence"].str.lower().str.extract("(predict|weak|strong)", expand=False)
    return rows.assign(evidence=stated.replace("predict", "predicted").fillna(default))
