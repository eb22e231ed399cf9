"""Result tables for the terminal, spreadsheets and programs."""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mircore.errors import InputError
from mircore.home import replacing
from mircore.notes import counted, note, printable
from mircore.options import Format

_SUFFIXES = {".json": Format.JSON, ".txt": Format.TABLE}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def emit(frame: pd.DataFrame, form: Format | None = None, output: Path | None = None) -> None:
    """Print a table, or write it to `output`, where the default follows the file's suffix."""
    if output is None:
        sys.stdout.write(render(frame, form or Format.TABLE))
        return
    suffix = output.suffix.lower()
    if form is None and suffix in (".csv", ".xlsx", ".xls"):
        raise InputError(f"Tables are written as TSV, which spreadsheets open. Name the file {output.stem}.tsv.")
    write_text(output, render(frame, form or _SUFFIXES.get(suffix, Format.TSV)))
    note(f"Wrote {counted(len(frame), 'row')} to {output}")


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """The file to fill, so that `path` is never half written."""
    try:
        if path.exists() and not path.is_file():
            yield path  # a pipe or device cannot be replaced
        else:
            with replacing(path) as partial:
                yield partial
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_text(path: Path, text: str) -> None:
    with writing(path) as partial:
        partial.write_text(text, encoding="utf-8")


def render(frame: pd.DataFrame, form: Format) -> str:
    if form is Format.TSV:
        return for_spreadsheets(frame).to_csv(sep="\t", index=False, lineterminator="\n")
    if form is Format.JSON:
        rows = [json.dumps(_plain(row), ensure_ascii=False, default=str) for row in frame.to_dict("records")]
        return "[" + ",\n ".join(rows) + "]\n"
    columns = []
    for name, values in frame.items():
        cells = [printable(_shown(value)).replace("\n", "\\n") for value in [name, *values]]
        width = max(map(len, cells))
        pad = str.rjust if pd.api.types.is_any_real_numeric_dtype(values) else str.ljust
        columns.append([pad(cell, width) for cell in [cells[0], "-" * width, *cells[1:]]])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def for_spreadsheets(frame: pd.DataFrame) -> pd.DataFrame:
    """Flat cells, with an apostrophe before text that a spreadsheet would run as a formula."""

    def guarded(value: Any) -> Any:
        value = _plain(value)
        if isinstance(value, list | dict):
            value = _shown(value, exact=True)
        return "'" + value if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value

    flat = frame.copy()
    for name, values in frame.items():
        if isinstance(values.dtype, pd.StringDtype):
            flat[name] = values.mask(values.str.startswith(_FORMULA_STARTS, na=False), "'" + values)
        elif not pd.api.types.is_numeric_dtype(values):
            flat[name] = pd.Series([guarded(value) for value in values], frame.index, object)
    return flat.rename(columns=guarded)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(each) for each in value]
    if isinstance(value, np.generic):
        value = value.item()
    return None if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)) else value


def _shown(value: Any, exact: bool = False) -> str:
    value = _plain(value)
    if isinstance(value, list):
        return "; ".join(_shown(each, exact) for each in value)
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float) and not exact:
        return f"{value:.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:.4g}"
    return "" if value is None else str(value)
