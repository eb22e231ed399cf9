"""Lists of genes or miRNAs: pasted, saved from a spreadsheet, or straight from DESeq2, edgeR or limma."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mircore.errors import InputError
from mircore.notes import counted, note
from mircore.tables.headings import measure_of, role_of
from mircore.tables.numbers import MISSING, NUMBER, numbers
from mircore.tables.pasted import MOST_NAMES, read_pasted, too_many_names
from mircore.tables.table import Columns, Table, filled_width

SIGNIFICANT = 0.05
_HEADER_WITHIN_ROWS = 10
_DESCRIPTION = re.compile(r" [a-z]{3}|^(?i:up|down)(?i:-?regulated)?$")


@dataclass(frozen=True)
class NameList:
    """`rows` has `row` and `name`, and whichever of `log_fc`, `adjusted_p` and `amount` the file gives."""

    file: str
    rows: pd.DataFrame

    def as_seeds(self) -> pd.DataFrame:
        """With a `weight`: the size of the fold change among significant rows, else the amount, else 1."""
        rows = self.rows
        if "log_fc" in rows:
            rows, rule = rows.assign(weight=rows["log_fc"].abs()), "weighted by |log fold change|"
            if "adjusted_p" in rows:
                rows, rule = rows[rows["adjusted_p"] < SIGNIFICANT], f"adjusted p < {SIGNIFICANT}, {rule}"
        elif "amount" in rows:
            for wrong in rows[~rows["amount"].between(0, np.inf, inclusive="left")].itertuples():
                raise InputError(
                    f"{self.file}, row {wrong.row:,}: the weight of {wrong.name} is not a number from 0 up."
                )
            rows, rule = rows.assign(weight=rows["amount"]), "weighted as in the file"
        else:
            return rows.assign(weight=1.0)
        rows = rows[np.isfinite(rows["weight"]) & (rows["weight"] > 0)]
        if rows.empty:
            raise InputError(f"No row of {self.file} can be a seed ({rule}).")
        note(f"{self.file}: {len(rows):,} of {counted(len(self.rows), 'row')} are seeds ({rule}).")
        return rows


def read_list(path: Path, entity: str) -> NameList:
    """`entity` is "gene" or "mirna", and picks the column where the file has several."""
    table = Table.open(path)
    columns = _under_header(table, entity) or _without_header(table, entity)
    rows = read_pasted(table) if columns is None else table.read(columns, MOST_NAMES)
    if len(rows) > MOST_NAMES:
        raise too_many_names(table)
    measures = rows.columns.drop(["row", "name"])
    rows = rows.assign(**{name: numbers(rows, name, table.name, infinite=True) for name in measures})
    # Left in, R's NA would be taken for the gene XK, which once had that symbol.
    nameless = rows["name"].astype("str").str.lower().isin(MISSING)
    if nameless.all():
        raise InputError(f"{table.name} lists no names.")
    if nameless.any():
        note(f"{table.name}: left out {counted(int(nameless.sum()), 'row')} without a name.")
    return NameList(table.name, rows[~nameless])


def _under_header(table: Table, entity: str) -> Columns | None:
    """For a table of several columns whose header names the entity or a measure."""
    rows = list(table.data_rows.items())
    for at, (number, header) in enumerate(rows[:_HEADER_WITHIN_ROWS]):
        header = [""] * table.shift_below(number) + header
        body = [row for _, row in rows[at + 1 :]]
        roles, measures = list(map(role_of, header)), list(map(measure_of, header))
        if filled_width(header) < 2 or not body or max(map(filled_width, body)) < 2:
            continue
        if any(map(measure_of, body[0])) or entity in map(role_of, body[0]):
            continue  # the header is further down
        # Between spaces, the words of a title or of one heading ("Gene symbol") look like columns.
        is_aligned = table.separator != " " or (len(header) == len(body[0]) and NUMBER.fullmatch(body[0][-1]))
        is_title = filled_width(header) < filled_width(body[0]) or (not any(measures) and not is_aligned)
        if is_title or not (any(measures) or entity in roles or "name" in roles):
            continue
        positions = {"name": _names_column(roles, body, entity)}
        positions |= {measure: measures.index(measure) for measure in measures if measure}
        if not any(measures):
            note(
                f"{table.name}: names are from column {positions['name'] + 1}, and count equally: no column is "
                f"'weight'."
            )
        return Columns(positions, number + 1, len(header))
    return None


def _names_column(roles: list[str | None], body: list[list[str]], entity: str) -> int:
    # Tools head their first column "gene" even when it holds miRNAs.
    for role in (entity, "gene", "name"):
        if role in roles:
            return roles.index(role)
    # R and pandas put row numbers first, which would pass for Entrez ids.
    for position in range(len(roles)):
        cells = {row[position] for row in body if position < len(row)}
        if sum(not NUMBER.fullmatch(cell) and " " not in cell for cell in cells - {"", "NA"}) > len(body) / 2:
            return position
    return next(
        position for position in range(len(roles)) if any("".join(row[position : position + 1]) for row in body)
    )


def _without_header(table: Table, entity: str) -> Columns | None:
    """For names beside their row numbers, weights or descriptions. None for a bare list."""
    rows = table.data_rows
    pairs = {number: row for number, row in rows.items() if filled_width(row) == 2 and row[0]}
    weighted = {number: row for number, row in pairs.items() if NUMBER.fullmatch(row[1])}
    described = [number for number, row in rows.items() if len(row) > 1 and _DESCRIPTION.search(row[1])]
    numbered = {number: row[0].rstrip(".)") for number, row in pairs.items() if row[0].rstrip(".)").isdecimal()}
    counts_up = any(list(numbered.values()) == [str(start + at) for at in range(len(numbered))] for start in (0, 1))
    if counts_up and len(numbered) >= max(2, 0.7 * len(rows)):
        return Columns({"name": 1}, min(numbered), 2)
    if len(weighted) >= max(2, 0.7 * len(rows)):
        if all(row[1].isdigit() for row in weighted.values()):
            raise InputError(
                f"The second column of {table.name} could hold weights or Entrez ids. "
                f"Add a header, such as '{entity}' and 'weight'."
            )
        return Columns({"name": 0, "amount": 1}, min(weighted), 2)
    if len(described) >= max(2, 0.5 * len(rows)):
        return Columns(
            {"name": 0},
            min(number for number, row in rows.items() if filled_width(row) > 1),
            max(map(len, rows.values())),
        )
    return None
