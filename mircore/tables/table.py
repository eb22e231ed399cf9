"""The one reader of tables: any common separator, titles, comments and blank rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mircore.errors import InputError
from mircore.tables.documents import Document, open_documents

_HEAD_ROWS = 1000
_HEADER_WITHIN_ROWS = 100
_BATCH_ROWS = 100_000
_SEPARATORS = "\t;,| "  # the earlier wins a tie: "a;0,5" has a decimal comma
_PADDING = " \t\r\n\xa0\u2007\u202f\u200b\ufeff"


def heading(text: str) -> str:
    """
    >>> heading("# Target Gene (Entrez ID)")
    'targetgeneentrezid'
    """
    return re.sub(r"[\W_]", "", text).casefold()


def is_data(row: list[str]) -> bool:
    return any(row) and not row[0].startswith("#")


@dataclass(frozen=True)
class Columns:
    """Where a table's data is."""

    positions: dict[str, int]
    first_row: int  # counted from 0
    width: int  # a row with more cells than this has slipped
    absent: tuple[str, ...] = ()  # optional columns that the table lacks: read as empty


class Table:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.name = document.name

    @classmethod
    def open(cls, path: Path) -> "Table":
        documents = open_documents(path)
        if len(documents) > 1:
            parts = ", ".join(str(document.part) for document in documents)
            raise InputError(f"{path.name} holds several tables ({parts}). Save the one you mean on its own.")
        return cls(documents[0])

    @cached_property
    def separator(self) -> str:
        """The one that cuts the most lines into equally many cells. A tab where none does."""
        lines = self.document.start.split("\n")[:_HEAD_ROWS]
        if hint := re.fullmatch(r'"?sep=(.)"?', lines[0] if lines else ""):
            return hint[1]
        lines = [line for line in lines if line.strip() and not line.lstrip('"').startswith("#")]

        def evenness(separator: str) -> float:
            widths = Counter(len(row) for row in _split(lines, separator, strict=False) if len(row) > 1)
            # No name holds a tab, so ragged rows do not speak against it.
            agreeing = widths.total() if separator == "\t" else max(widths.values(), default=0)
            return agreeing / max(len(lines), 1)

        # Names hold spaces too, so a space separates only where nothing else does.
        shares = {separator: evenness(separator) for separator in _SEPARATORS}
        best = max(share for separator, share in shares.items() if separator != " ")
        if best < 0.5:
            return " " if shares[" "] > 0.5 else "\t"
        return next(separator for separator, share in shares.items() if share >= max(0.5, 0.8 * best))

    def rows(self) -> Iterator[list[str]]:
        if self.document.sheet is not None:
            yield from self.document.sheet
            return
        separator = self.separator
        with self.document.text() as text:
            reader = _split(text, separator, strict=True)
            try:
                yield from reader
            except csv.Error as error:
                raise InputError(
                    f"{self.name}, line {reader.line_num}: {error}. A quote is unbalanced, or the file is cut off."
                ) from error

    @cached_property
    def head(self) -> list[list[str]]:
        """The first rows, with clean cells."""
        rows = list(islice(self.rows(), _HEAD_ROWS))
        cells = iter(clean([cell for row in rows for cell in row]).to_pylist())
        return [[] if row[:1] and row[0].startswith("sep=") else list(islice(cells, len(row))) for row in rows]

    @cached_property
    def _headings(self) -> list[list[str]]:
        return [[heading(cell) for cell in row] for row in self.head[:_HEADER_WITHIN_ROWS]]

    def find_header(self, required: Mapping[str, str], optional: Mapping[str, str] = {}) -> Columns | None:
        """The first row with every required heading. Each value gives its spellings, joined by `|`."""
        wanted = {name: list(map(heading, text.split("|"))) for name, text in {**required, **optional}.items()}
        for number, row in enumerate(self._headings):
            positions = {
                name: row.index(found)
                for name, spellings in wanted.items()
                if (found := next((each for each in spellings if each in row), None)) is not None
            }
            if positions.keys() >= required.keys():
                return Columns(positions, number + 1, len(row), tuple(wanted.keys() - positions.keys()))
        return None

    def batches(self, columns: Columns) -> Iterator[pd.DataFrame]:
        """The data as clean text, with `row` as a spreadsheet numbers it. An empty cell is ''."""
        rows = islice(self.rows(), columns.first_row, None)
        number, width = columns.first_row + 1, columns.width
        last: list[str] = []
        while batch := list(islice(rows, _BATCH_ROWS)):
            last = batch[-1].copy()
            for index, row in enumerate(batch):
                if len(row) != width:
                    batch[index] = self._fitted(row, width, number + index)
            cells = {name: clean(map(itemgetter(at), batch)) for name, at in columns.positions.items()}
            frame = pa.table(cells).to_pandas()
            filled = (frame != "").any(axis=1)
            remark = np.array([row[0].startswith(("#", '"#')) for row in batch])
            frame = frame.assign(row=np.arange(number, number + len(batch)), **dict.fromkeys(columns.absent, ""))
            yield frame[filled & ~remark]
            number += len(batch)
        if is_data(last) and len(last) < min(width, self._usual_width) and self._ends_in_mid_line():
            raise InputError(f"{self.name} is truncated: it ends in the middle of row {number - 1:,}.")

    def read(self, columns: Columns) -> pd.DataFrame:
        frames = list(self.batches(columns))
        if not sum(map(len, frames)):
            raise InputError(f"{self.name} has a header but no rows.")
        return pd.concat(frames, ignore_index=True)

    def _fitted(self, row: list[str], width: int, number: int) -> list[str]:
        if is_data(row) and any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"{self.name}, row {number:,}: {len(row)} cells where the table has {width} columns. "
                f"Put quotes around any value that holds {self.separator!r}."
            )
        return row + [""] * (width - len(row))

    @property
    def _usual_width(self) -> int:
        return min((len(row) for row in self.head[:-1][-20:] if is_data(row) and len(row) > 1), default=0)

    def _ends_in_mid_line(self) -> bool:
        end = "\n"
        with self.document.text() as text:
            while block := text.read(1 << 24):
                end = block[-1]
        return end != "\n"


def _split(lines: Iterable[str], separator: str, strict: bool) -> Any:
    if separator == "\t":
        # Publishers leave stray quotes in free text, which would swallow the rows that follow.
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    if separator == " ":
        lines = (line.strip() for line in lines)
    padded = (re.sub(r'"[ \xa0]+(?=[,;|]|$)', '"', line) if '" ' in line else line for line in lines)
    return csv.reader(padded, delimiter=separator, skipinitialspace=True, strict=strict)


def clean(cells: Iterable[str]) -> pa.Array:
    r"""
    >>> clean(['"a ""b"" c"', "x\xa0y ", "'=1"]).to_pylist()
    ['a "b" c', 'x y', '=1']
    """
    array = pc.utf8_trim(pa.array(list(cells), pa.large_string()), _PADDING)
    quoted = pc.and_(pc.starts_with(array, '"'), pc.ends_with(array, '"'))
    if pc.any(quoted).as_py():
        inner = pc.replace_substring(pc.utf8_slice_codeunits(array, 1, -1), '""', '"')
        array = pc.if_else(quoted, pc.utf8_trim(inner, _PADDING), array)
    if pc.any(pc.starts_with(array, "'")).as_py():
        # The mark that spreadsheets, and our own tables, put before text that looks like a formula.
        array = pc.replace_substring_regex(array, "^'([-=+@])", r"\1")
    return array if pc.all(pc.string_is_ascii(array)).as_py() else pc.replace_substring(array, "\xa0", " ")
