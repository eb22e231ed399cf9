"""A lab's own table: two columns of names and perhaps a weight, with or without a header."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from ingest.canonical import SHAPES, Tables
from ingest.kinds import TableKind
from ingest.layouts import Layout, Reading, parse_batches
from mircore.errors import InputError
from mircore.names.diseases import disease_id
from mircore.names.mirnas import is_mirna_name
from mircore.tables.headings import role_of
from mircore.tables.numbers import MISSING, NUMBER, numbers, pubmed_ids
from mircore.tables.table import Columns, Table, is_data

_ENDS = {
    TableKind.TARGETS: ("mirna", "gene"),
    TableKind.PREDICTED_TARGETS: ("mirna", "gene"),
    TableKind.INTERACTIONS: ("gene", "gene"),
    TableKind.GENE_DISEASES: ("gene", "disease"),
    TableKind.MIRNA_DISEASES: ("mirna", "disease"),
    TableKind.MIRNA_SIMILARITY: ("mirna", "mirna"),
    TableKind.DISEASE_SIMILARITY: ("disease", "disease"),
    TableKind.LNCRNA_DISEASES: ("lncrna", "disease"),
    TableKind.MIRNA_LNCRNAS: ("mirna", "lncrna"),
}
_ENTITIES = ("mirna", "gene", "disease", "lncrna")
_LNCRNA = re.compile(r"(?i)LINC\d|.*-AS\d|RP\d+-\w+\.\d|A[CLP]\d{6}\.\d|SNHG\d")
_PREDICTORS = re.compile(r"(?i)targetscan|mirdb|predict")


@dataclass(frozen=True, kw_only=True)
class LabTable(Layout):
    kind: TableKind | None = None

    def read(self, table: Table, reading: Reading) -> Iterator[Tables]:
        rows = {number: row for number, row in enumerate(table.head) if is_data(row) and sum(map(bool, row)) > 1}
        if not rows:
            raise _unrecognised(table, "it has no two columns")
        width = Counter(_filled_width(row) for row in rows.values()).most_common(1)[0][0]
        first = next(number for number, row in rows.items() if _filled_width(row) >= width)
        # A title can hold the separator, but then a header follows it.
        first = next((number for number in list(rows)[:5] if all(map(role_of, filter(None, rows[number])))), first)
        top = rows[first]
        width = max(width, _filled_width(top))
        body = [row + [""] * width for number, row in rows.items() if number > first]
        contents = [_content([row[at] for row in body or [top + [""] * width]]) for at in range(width)]
        has_header = any(map(role_of, top)) or any(
            content in ("mirna", "number", "integer") and _content([cell]) in ("gene", "disease")
            for content, cell in zip(contents, top, strict=False)
        )
        if has_header and not body:
            raise InputError(f"{table.name} has a header but no rows.")
        headings = (top if has_header else []) + [""] * width
        roles = _roles(table, contents, headings[:width], self.kind is not None)
        kind, positions = self._kind(table, roles)
        positions |= {role: roles.index(role) for role in ("weight", "score", "pmid") if role in roles}

        used = ", ".join(
            f"{name} in column {at + 1}" for name, at in sorted(positions.items(), key=lambda each: each[1])
        )
        reading.remarks.append(f"read as {kind} ({used}); --as overrules this")
        if unused := [
            headings[at] or f"column {at + 1}" for at in range(width) if at not in positions.values() and contents[at]
        ]:
            reading.remarks.append(f"not used: {', '.join(unused)}")
        columns = Columns(positions, first + has_header, width)
        return parse_batches(table, columns, lambda rows, reading: _parse(kind, rows, reading), reading)

    def _kind(self, table: Table, roles: list[str]) -> tuple[TableKind, dict[str, int]]:
        left, right = (at for at, role in enumerate(roles) if role in _ENTITIES)
        kind = self.kind or next(
            (kind for kind, ends in _ENDS.items() if sorted(ends) == sorted([roles[left], roles[right]])),
            None,
        )
        if kind is None:
            raise _unrecognised(table, f"mirgraph has no {roles[left]}-{roles[right]} edges")
        if self.kind is None and kind is TableKind.TARGETS and _PREDICTORS.search(table.name):
            kind = TableKind.PREDICTED_TARGETS
        start, end = _ENDS[kind]
        if (roles[left] == start) + (roles[right] == end) < (roles[left] == end) + (roles[right] == start):
            left, right = right, left
        return kind, {start: left, "partner" if start == end else end: right}


def _filled_width(row: list[str]) -> int:
    return max(at + 1 for at, cell in enumerate(row) if cell)


def _content(cells: list[str]) -> str:
    """What most of a column looks like."""
    cells = [cell for cell in cells if cell.lower() not in MISSING]
    if not cells:
        return ""
    if sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 0.7 * len(cells):
        whole = [re.fullmatch(r"([1-9]\d*)([.,]0)?", cell) for cell in cells if NUMBER.fullmatch(cell)]
        return "integer" if all(whole) and any(found and found[1] != "1" for found in whole) else "number"
    if sum(map(is_mirna_name, cells)) >= 0.5 * len(cells):
        return "mirna"
    if sum(
        bool(disease_id(cell) or re.search(r"[^\W\d] |^[^\W\d]{7,}$|^[a-zA-Z][a-z]{5,}$", cell)) for cell in cells
    ) >= 0.5 * len(cells):
        return "disease"
    return "lncrna" if sum(bool(_LNCRNA.match(cell)) for cell in cells) > 0.2 * len(cells) else "gene"


def _roles(table: Table, contents: list[str], headings: list[str], kind_is_given: bool) -> list[str]:
    """Each column's role. Exactly two of them are entities."""
    said = [role_of(heading) for heading in headings]
    roles = [
        "mirna" if content == "mirna" else role if role and role != "name" else content
        for role, content in zip(said, contents, strict=True)
    ]
    if "lnc" in table.name.lower():
        roles = [
            "lncrna" if role == "gene" and heading != "gene" else role
            for role, heading in zip(roles, said, strict=True)
        ]
    filled = [at for at, role in enumerate(roles) if role]
    if len(filled) == 2:
        roles = ["integer" if role == "number" and not any(headings) and kind_is_given else role for role in roles]

    def sureness(at: int) -> int:
        return (
            3 if roles[at] == "mirna" or said[at] in _ENTITIES else 2 if said[at] == "name" else roles[at] != "integer"
        )

    names = sorted((at for at in filled if roles[at] in (*_ENTITIES, "integer")), key=sureness, reverse=True)
    if len(names) > 2 and sureness(names[1]) == sureness(names[2]):
        # A symbol beside its id is one entity given twice.
        distinct = list({roles[at]: at for at in reversed(names) if sureness(at) == 3}.values())
        if len(distinct) != 2 or sum(roles[at] == "gene" for at in names if sureness(at) == 3) > 2:
            raise _unrecognised(table, "more than two of its columns could hold the names")
        names = distinct + [at for at in names if at not in distinct]
    if len(names) < 2:
        raise _unrecognised(table, "it has no two columns of miRNAs, genes or diseases")
    if not kind_is_given and not all(said[at] or roles[at] == "mirna" for at in names[:2]):
        _require_plain_pairs(table, roles, names[:2], headings)
    for at in filled:
        if at in names[:2]:
            roles[at] = "gene" if roles[at] == "integer" else roles[at]
        elif roles[at] in ("number", "integer") and not headings[at]:
            cells = [row[at] for row in table.head if len(row) > at]
            roles[at] = "pmid" if all(re.fullmatch(r"\d{7,8}|", cell) for cell in cells[-20:]) else "weight"
        elif roles[at] not in ("weight", "score", "pmid"):
            roles[at] = ""
    if roles.count("weight") > 1:
        raise _unrecognised(table, "more than one of its columns could be the weight")
    return roles


def _require_plain_pairs(table: Table, roles: list[str], names: list[int], headings: list[str]) -> None:
    """Any table has two columns of words, so prose or foreign headings must not pass for edges."""
    if any(roles[at] == "mirna" for at in names) and sum(map(bool, roles)) <= 3:
        return
    if sum(map(bool, roles)) > 3 or any(headings[at] and not role_of(headings[at]) for at in names):
        raise _unrecognised(table, "its headings do not say which columns hold the names")
    cells = [row[at] for row in table.head[-50:] for at in names if len(row) > at and row[at]]
    if sum(bool(re.search(r"\d|^[A-Z-]{2,}$", cell)) for cell in cells) < 0.2 * len(cells):
        raise _unrecognised(table, "nothing in it looks like a miRNA, a gene or an id")


def _parse(kind: TableKind, rows: pd.DataFrame, reading: Reading) -> Tables:
    name = kind.table
    rows = rows.mask(rows.isin(["NA", "N/A", "#N/A", "NULL", "null", "-"]), "")
    if "score" in rows:
        rows = reading.scored(rows)
    if "pmid" in rows:
        rows = rows.assign(pmid=pubmed_ids(rows["pmid"]))
    if "weight" in rows:
        rows = rows.assign(weight=numbers(rows, "weight", reading.file))
    elif "score" in rows and name.endswith("similarity"):
        rows = rows.assign(weight=rows["score"])
    if "weight" in rows:
        for wrong in rows[(rows["weight"] < 0) | (rows["weight"] == float("inf"))].itertuples():
            raise InputError(f"{reading.file}, row {wrong.row:,}: a weight cannot be {wrong.weight:g}.")
        rows = reading.skip(rows, rows["weight"] == 0, "weight 0")
        if "weight" not in SHAPES[name].columns and "score" not in rows:
            rows = rows.assign(score=rows["weight"])
    return {name: rows.assign(evidence="predicted" if kind is TableKind.PREDICTED_TARGETS else "unspecified")}


def _unrecognised(table: Table, why: str) -> InputError:
    return InputError(
        f"{table.name} is not a layout that mirgraph knows, and {why}. For a table of your own, give it a "
        "header with two of mirna, gene, disease and lncrna (and weight), or name its kind with --as."
    )
