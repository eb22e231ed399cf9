"""Each source's parsed tables, kept in Neo4j so that the graph can be rebuilt from them."""

import io

import pandas as pd
import pyarrow as pa

from ingest.canonical import Source, shaped
from mircore import model
from mircore.errors import ServerError
from mircore.store.diff import conform, ours
from mircore.store.parquet import pack, unpack

_BLOB_BYTES = 100_000  # larger ones freeze Browser's table view


def source_nodes(sources: list[Source]) -> pa.Table:
    rows = [{"id": f"source:{source.name}", "name": source.name, **source.details} for source in sources]
    return pa.Table.from_pylist(rows, model.SOURCES.schema)


def to_blobs(sources: list[Source]) -> pa.Table:
    rows = []
    for source in sources:
        for name, table in source.tables.items():
            data = io.BytesIO(pack(pa.Table.from_pandas(table, preserve_index=False)))
            for part, blob in enumerate(iter(lambda: data.read(_BLOB_BYTES), b"")):  # noqa: B023
                rows.append((f"{source.name}/{name}/{part}", name, source.name, part, blob))
    return conform(model.STORED_TABLES, pd.DataFrame(rows, columns=model.STORED_TABLES.schema.names))


def from_blobs(blobs: pa.Table, nodes: pa.Table) -> tuple[list[Source], list[str]]:
    """The sources that the stored tables hold, and the names of those whose tables are damaged."""
    details = {row.pop("id").removeprefix("source:"): row for row in ours(nodes).to_pylist() if not row["starter"]}
    frame = blobs.to_pandas().sort_values("part")
    sources, damaged = [], []
    # The tables decide what is loaded: a user may have deleted a Source node.
    for name in sorted({*details, *frame["source"]}):
        known = {key: value for key, value in details.get(name, {}).items() if key != "name"}
        try:
            tables = {
                str(table): shaped(str(table), unpack(b"".join(parts["data"])).to_pandas())
                for table, parts in frame[frame["source"] == name].groupby("name")
            }
        except (pa.ArrowException, OSError, TypeError):
            tables = {}
        if not tables or set(known.get("gives") or []) - set(tables):
            damaged.append(name)
        sources.append(Source(name, tables, known))
    return sources, damaged


def require_intact(damaged: list[str]) -> None:
    if damaged:
        raise ServerError(
            f"The stored tables of {', '.join(damaged)} were deleted or edited in Cypher. "
            "Load those files again, or drop them with --remove."
        )
