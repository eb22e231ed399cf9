"""Lists of genes or miRNAs: pasted, saved from a spreadsheet, or straight from DESeq2, edgeR or limma."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mircore.errors import InputError
from mircore.notes import counted, note
from mircore.tables.headings import role_of
from mircore.tables.numbers import NUMBER, numbers
from mircore.tables.table import Columns, Table, heading, is_data

MOST_NAMES = 1_000_000
SIGNIFICANT = 0.05
LOG_FOLD_CHANGE = "log2FoldChange|logFC|log2FC|avg_log2FC|log_fc|LFC"
_ADJUSTED_P = "padj|FDR|adj.P.Val|PAdjusted|p_val_adj|qvalue|adjPvalue"
_AMOUNT = "weight|TPM|nTPM|FPKM|RPKM|RPM|CPM|count|counts|expression"
_BETWEEN_NAMES = re.compile(r"[\s,;|]+")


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
            for wrong in rows[~(rows["amount"] >= 0)].itertuples():
                raise InputError(f"{self.file}, row {wrong.row:,}: the weight of {wrong.name} is missing or negative.")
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
    columns = _find_columns(table, entity)
    if columns is None:
        rows = _pasted(table)
    else:
        rows = table.read(columns)
        rows = rows.assign(**{name: numbers(rows, name, table.name) for name in columns.positions if name != "name"})
        rows = rows[rows["name"] != ""]
    if rows.empty:
        raise InputError(f"{table.name} lists no names.")
    if len(rows) > MOST_NAMES:
        raise InputError(f"{table.name} is past the limit of {MOST_NAMES:,} names.")
    return NameList(table.name, rows)


def _find_columns(table: Table, entity: str) -> Columns | None:
    """None for a bare list."""
    filled = [(number, row) for number, row in enumerate(table.head) if is_data(row)]
    values = {"log_fc": LOG_FOLD_CHANGE, "adjusted_p": _ADJUSTED_P, "amount": _AMOUNT}
    spellings = {heading(each): name for name, text in values.items() for each in text.split("|")}
    for at, (number, row) in enumerate(filled[:10]):
        found = {
            spellings[heading(cell)]: position
            for position, cell in reversed(list(enumerate(row)))
            if heading(cell) in spellings
        }
        roles = [role_of(cell) for cell in row]
        if at + 1 == len(filled) or not (found or entity in roles or "name" in roles):
            continue
        below = filled[at + 1][1]
        if not found and (sum(map(bool, row)) == 1 or table.separator == " ") and all(roles[: sum(map(bool, row))]):
            return None  # a heading over a pasted list
        if not found and (table.separator == " " or sum(map(bool, below)) < 2):
            continue
        shift = int(len(below) == len(row) + 1)  # R gives row names no heading
        named = next((roles.index(role) + shift for role in (entity, "name") if role in roles), 0)
        positions = {"name": named} | {name: position + shift for name, position in found.items()}
        return Columns(positions, number + 1, len(row) + shift)

    pairs = [row for _, row in filled if sum(map(bool, row)) == 2 and NUMBER.fullmatch(row[1])]
    if len(filled) < 2 or len(pairs) < 0.7 * len(filled):
        return None
    if all(row[1].isdigit() for row in pairs):
        raise InputError(
            f"The second column of {table.name} could hold weights or Entrez ids. "
            f"Add a header, such as '{entity}' and 'weight'."
        )
    first = next(number for number, row in filled if row in pairs)
    return Columns({"name": 0, "amount": 1}, first, 2)


def _pasted(table: Table) -> pd.DataFrame:
    if table.document.sheet is None:
        with table.document.text() as text:
            lines = text.read(200 * MOST_NAMES).split("\n")
    else:
        lines = ["\t".join(row) for row in table.document.sheet]
    # A decimal comma or grouping inside a lone Entrez id does not separate two names.
    lone_number = re.compile(r'[\s";,]*(\d+,0|\d{1,3}(?:[, ]\d{3}){1,2})[\s";,]*')
    cut = {
        number: [found[1]] if len(lines) > 2 and (found := lone_number.fullmatch(line)) else
        [name for part in _BETWEEN_NAMES.split(line) if (name := part.strip("\"'\ufeff\u200b[]"))]
        for number, line in enumerate(lines, 1)
        if not line.lstrip('"').startswith(("#", "sep="))
    }  # fmt: skip
    rows = [(number, names) for number, names in cut.items() if names]
    headers = [at for at, (_, names) in enumerate(rows[:10]) if role_of(" ".join(names))]
    start = headers[-1] + 1 if headers else 0
    # Words of a title ("set", "my") can be gene aliases, so a title is never read as names.
    while start < min(5, len(rows) - 1) and _is_prose(rows[start][1], rows[-1][1]):
        note(f"{table.name}: line {rows[start][0]} is read as a title.")
        start += 1
    return pd.DataFrame([(number, name) for number, names in rows[start:] for name in names], columns=["row", "name"])


def _is_prose(words: list[str], last_line: list[str]) -> bool:
    def lower_words(line: list[str]) -> int:
        return sum(word.rstrip(":.").isalpha() and not word.isupper() for word in line)

    return (
        len(words) > 1 and lower_words(words) >= len(words) / 2 and (len(last_line) == 1 or not lower_words(last_line))
    )
