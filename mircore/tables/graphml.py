"""Networks as GraphML, for Gephi and Cytoscape."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd

from mircore.errors import InputError
from mircore.home import replacing

_ROWS_PER_BATCH = 50_000
_TYPES = {"boolean": "boolean", "integer": "long", "floating": "double", "mixed-integer-float": "double"}
# A parser would turn these into spaces, or end the attribute.
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(path: Path, nodes: pd.DataFrame, edges: pd.DataFrame, directed: bool = False) -> None:
    r"""`nodes` has `id`, and `edges` has `start` and `end`. Every other column is a typed attribute.

    A missing value is left out. GraphML has no lists, so a list is written as JSON text. The few control
    characters that XML cannot hold are spelt out, as in \x1b.
    """
    if nodes["id"].isna().any() or not nodes["id"].is_unique:
        raise ValueError("Every node needs an id of its own")
    if not (edges["start"].isin(nodes["id"]) & edges["end"].isin(nodes["id"])).all():
        raise ValueError("An edge ends at a node that is not listed")
    try:
        with replacing(path) as partial, partial.open("w", encoding="utf-8") as file:
            file.writelines(_document(nodes, edges, directed))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _document(nodes: pd.DataFrame, edges: pd.DataFrame, directed: bool) -> Iterator[str]:
    parts = [("node", nodes, {"id": "id"}), ("edge", edges, {"start": "source", "end": "target"})]
    types = {
        tag: {
            name: _TYPES.get(pd.api.types.infer_dtype(values), "string")
            for name, values in rows.items()
            if name not in ends
        }
        for tag, rows, ends in parts
    }
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for tag, attributes in types.items():
        for number, (name, type_) in enumerate(attributes.items()):
            yield f'<key id="{tag[0]}{number}" for="{tag}" attr.name="{_text(name)}" attr.type="{type_}"/>\n'
    yield f'<graph id="mirgraph" edgedefault="{"directed" if directed else "undirected"}">\n'
    for tag, rows, ends in parts:
        for start in range(0, len(rows), _ROWS_PER_BATCH):
            batch = rows.iloc[start : start + _ROWS_PER_BATCH]
            opening = [_cells(batch[name], "string", f' {xml_name}="', '"') for name, xml_name in ends.items()]
            data = [
                _cells(batch[name], type_, f'<data key="{tag[0]}{number}">', "</data>")
                for number, (name, type_) in enumerate(types[tag].items())
            ]
            for cells in zip(*opening, [">"] * len(batch), *data, strict=True):
                yield f"<{tag}{''.join(cells)}</{tag}>\n"
    yield "</graph>\n</graphml>\n"


def _cells(values: pd.Series, type_: str, before: str, after: str) -> list[str]:
    if values.dtype == object and type_ == "string":
        values = values.map(_flat, na_action="ignore")
    # Each distinct value is written once; a missing one has the code -1.
    codes, distinct = pd.factorize(values)
    write = {"boolean": _flag, "double": _number}.get(type_, _text)
    written = [f"{before}{write(value)}{after}" for value in distinct.tolist()]
    return np.array([*written, ""], object)[codes].tolist()


def _flat(value: Any) -> str:
    if isinstance(value, list | tuple | dict | np.ndarray):
        return json.dumps(value, ensure_ascii=False, default=lambda each: each.tolist())
    return str(value)


def _flag(value: Any) -> str:
    return "true" if value else "false"


def _number(value: Any) -> str:
    """Java, which reads for both Gephi and Cytoscape, spells infinity out."""
    return repr(float(value)).replace("inf", "Infinity")


def _text(value: Any) -> str:
    return escape(_NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], str(value)), _ENTITIES)
