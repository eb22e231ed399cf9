"""What must be written to turn the graph's items of one kind into the wanted ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mircore.errors import InputError
from mircore.model import MARKER, TEXT, Kind

LONGEST_KEY_BYTES = 8000  # Neo4j cannot index more


@dataclass(frozen=True)
class Difference:
    kind: Kind
    delete: pa.Table
    update: pa.Table
    create: pa.Table

    def __len__(self) -> int:
        return len(self.delete) + len(self.update) + len(self.create)


def conform(kind: Kind, rows: pd.DataFrame | pa.Table | None = None) -> pa.Table:
    """`rows` with exactly the kind's columns and types. Absent properties are null."""
    if rows is None or len(rows) == 0:
        return kind.schema.empty_table()
    table = pa.Table.from_pandas(rows, preserve_index=False) if isinstance(rows, pd.DataFrame) else rows
    columns = [
        table[field.name].cast(field.type)
        if field.name in table.column_names and table[field.name].null_count < len(table)
        else pa.nulls(len(table), field.type)
        for field in kind.schema
    ]
    return pa.table(columns, schema=kind.schema)


def ours(current: pa.Table) -> pa.Table:
    """Of what `read_kind` gives, the items that we own."""
    return current.filter(pc.fill_null(current[MARKER], False)).drop_columns(MARKER)


def content_digest(table: pa.Table) -> str:
    """The same for the same rows in any order."""
    hashes = np.zeros(len(table), np.uint64)
    for column in table.columns:
        if column.null_count < len(column):
            encoded = _comparable(column).combine_chunks().dictionary_encode(null_encoding="encode")
            distinct = pd.util.hash_array(encoded.dictionary.to_numpy(zero_copy_only=False), categorize=False)
            hashes = pd.util.hash_array(hashes ^ distinct[encoded.indices.to_numpy()])
    return f"{hashes.sum():016x}"


def compare(kind: Kind, wanted: pa.Table, current: pa.Table) -> Difference:
    """`current` is as `read_kind` gives it. Users' own items are never deleted or updated."""
    _validate(kind, wanted)
    nothing = wanted.slice(0, 0)
    if len(current) == 0:
        return Difference(kind, nothing, nothing, wanted)
    owned = ours(current)
    if len(wanted) == 0:
        return Difference(kind, owned, nothing, nothing)
    wanted_keys, our_keys = _joined(wanted, kind.key), _joined(owned, kind.key)

    # A copy of one of our relationships cannot be told from it, so both go and one comes back.
    counts = pc.value_counts(our_keys)
    copied = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
    keep = pc.and_(pc.is_in(our_keys, wanted_keys), pc.invert(pc.is_in(our_keys, copied)))
    delete, owned, our_keys = owned.filter(pc.invert(keep)), owned.filter(keep), our_keys.filter(keep)

    position = pc.index_in(wanted_keys, our_keys)
    present = pc.is_valid(position)
    differs = pc.invert(present)
    for name in kind.properties:
        before, after = _comparable(owned[name].take(position)), _comparable(wanted[name])
        both_null = pc.and_(pc.is_null(before), pc.is_null(after))
        differs = pc.or_(differs, pc.invert(pc.coalesce(pc.equal(before, after), both_null)))
    if kind.ends:
        return Difference(kind, delete, wanted.filter(pc.and_(present, differs)), wanted.filter(pc.invert(present)))
    # A node that we kept for a user's sake becomes ours again; a user's own node is left alone.
    marked = pc.is_in(wanted["id"], current["id"].filter(pc.is_valid(current[MARKER])))
    absent = pc.invert(pc.is_in(wanted["id"], current["id"]))
    return Difference(kind, delete, wanted.filter(pc.and_(marked, differs)), wanted.filter(absent))


def _joined(table: pa.Table, names: list[str]) -> pa.ChunkedArray:
    separator = pa.scalar("\x1f", TEXT)
    return pc.binary_join_element_wise(*(table[name] for name in names), separator, null_handling="replace")


def _comparable(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pa.types.is_list(column.type):
        return column
    return pc.binary_join(column.cast(pa.list_(TEXT)), pa.scalar("\x1f", TEXT))


def _validate(kind: Kind, wanted: pa.Table) -> None:
    """Neo4j would refuse these only once the change set is committed."""
    for name in wanted.column_names:
        column = wanted[name]
        if name in kind.key and column.null_count:
            raise ValueError(f"{kind.name}.{name} has a null key")
        if pa.types.is_list(column.type) and pc.list_flatten(column).null_count:
            raise ValueError(f"{kind.name}.{name} has a null in a list")
        if name in ("id", "name"):
            for text in column.filter(pc.greater(pc.binary_length(column), LONGEST_KEY_BYTES)):
                raise InputError(f"A name is longer than {LONGEST_KEY_BYTES:,} bytes: {text.as_py()[:60]}...")
