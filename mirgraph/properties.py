"""Properties of any name and type, as columns of one type each, so that Parquet and GraphML can hold them."""

import json
from collections.abc import Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from mircore.model import MARKER, TEXT
from mirgraph.queries import plain

_NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


class Properties:
    """Filled a batch at a time, since a million dictionaries take many times the room of their columns."""

    def __init__(self) -> None:
        self._batches: list[tuple[int, dict[str, pa.Array]]] = []

    def add(self, rows: Sequence[dict[str, Any]]) -> None:
        names = set().union(*rows) - {MARKER}
        self._batches.append((len(rows), {name: _array([row.get(name) for row in rows]) for name in names}))

    def beside(self, table: pd.DataFrame, shown: Sequence[str] = ()) -> pd.DataFrame:
        """`table` and a column for each property but those `shown`, in the order in which the rows were added."""
        names = sorted({name for _, arrays in self._batches for name in arrays} - set(shown))
        columns = {}
        for name in names:
            heading = name
            while heading in table or (heading != name and heading in names):
                heading = f"property_{heading}"
            parts = [arrays[name] if name in arrays else pa.nulls(count) for count, arrays in self._batches]
            columns[heading] = _joined(parts).to_pandas(types_mapper=_NULLABLE.get)
        return pd.concat([table, pd.DataFrame(columns, table.index, copy=False)], axis=1)


def _array(values: list[Any]) -> pa.Array:
    try:
        array = pa.array(values)
    except (pa.ArrowException, TypeError):
        return _as_text(values)
    return _as_text(values) if pa.types.is_binary(array.type) else array


def _joined(parts: list[pa.Array]) -> pa.ChunkedArray:
    try:
        return pa.concat_tables([pa.table([part], ["value"]) for part in parts], promote_options="permissive")[0]
    except pa.ArrowException:
        return pa.chunked_array([_as_text(part.to_pylist()) for part in parts])


def _as_text(values: list[Any]) -> pa.Array:
    texts = [value if value is None or isinstance(value, str) else json.dumps(value) for value in map(plain, values)]
    return pa.array(texts, TEXT)
