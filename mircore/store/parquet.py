"""Tables as bytes: the one format for staged chunks, stored sources, the starter set and caches."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mircore.home import replacing


def pack(table: pa.Table) -> bytes:
    sink = io.BytesIO()
    pq.write_table(table.replace_schema_metadata(), sink, compression="zstd", write_statistics=False)
    return sink.getvalue()


def unpack(data: bytes, columns: Sequence[str] | None = None) -> pa.Table:
    # A copy in Arrow's memory: if its threads let go of Python's bytes while Python exits, the process aborts.
    copy = pa.BufferOutputStream()
    copy.write(data)
    return pq.ParquetFile(copy.getvalue()).read(columns)


def count_rows(data: bytes) -> int:
    return pq.read_metadata(pa.BufferReader(data)).num_rows


def write_archive(path: Path, members: Mapping[str, bytes]) -> None:
    with replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)


def read_archive(path: Path) -> dict[str, bytes]:
    """Zip checks each member's CRC, so damage is an error and never wrong data."""
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
