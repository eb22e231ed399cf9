"""The kinds of file that `mirgraph export` writes. This imports nothing heavy."""

from enum import StrEnum
from pathlib import Path

from mircore.errors import InputError


class FileFormat(StrEnum):
    TSV = "tsv"
    PARQUET = "parquet"
    GRAPHML = "graphml"


def file_format(path: Path | None, form: FileFormat | str | None = None) -> FileFormat:
    """As asked, else by the file's suffix. Only TSV goes to the screen."""
    name = form or (path.suffix.lower().removeprefix(".") if path else FileFormat.TSV)
    if name not in list(FileFormat):
        raise InputError("An export is TSV, Parquet or GraphML. End the file's name in .tsv, .parquet or .graphml.")
    if path is None and name != FileFormat.TSV:
        raise InputError(f"{name} needs a file. Add --output FILE.")
    return FileFormat(name)
