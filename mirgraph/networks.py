"""The whole graph, or what a query returns, as a table of nodes and a table of relationships."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
from neo4j import graph

from cypher import statement
from mircore.errors import InputError
from mircore.model import MARKER
from mircore.notes import listed
from mircore.store.changes import read_whole
from mircore.store.state import State
from mircore.workspace import Workspace
from mirgraph.queries import answer, plain
from mirgraph.query_inputs import note_starter

Node = tuple[str, Sequence[str], dict[str, Any]]  # element id, labels, properties
Edge = tuple[str, str, str, dict[str, Any]]  # its ends' element ids, type, properties


class Network(NamedTuple):
    nodes: pd.DataFrame  # id, kind, name, then the other properties
    edges: pd.DataFrame  # start, end, type, start_name, end_name, then the properties


def whole_graph(workspace: Workspace, types: Sequence[str] | None = None) -> Network:
    """With users' own additions, and without our bookkeeping. `types` keeps these relationships and their ends."""
    database = workspace.filled_database()
    wanted = [name.strip() for text in types for name in text.split(",")] if types else None

    def read(state: State) -> tuple[list[Node], list[Edge]]:
        state.require_whole()
        loaded = [record[0] for record in database.read(statement("explore/types"))]
        if unknown := [name for name in wanted or () if name not in loaded]:
            raise InputError(f"No relationship has the type {listed(unknown)}. Choose from: {', '.join(loaded)}.")
        rows = database.read(statement("explore/edges"), types=wanted)
        edges = [(start, end, type_, properties) for start, own in rows for end, type_, properties in own]
        return [
            (key, labels, properties) for key, labels, properties in database.read(statement("explore/nodes"))
        ], edges

    nodes, edges = read_whole(database, read)
    note_starter(database)
    if wanted:
        touched = {key for edge in edges for key in edge[:2]}
        nodes = [node for node in nodes if node[0] in touched]
    return _network(nodes, edges)


def subnetwork(workspace: Workspace, text: str, parameters: Mapping[str, Any] | None = None) -> Network:
    """The nodes, relationships and paths that a library query, or read-only Cypher, returns."""
    records = answer(workspace, text, parameters or {}).records
    found = dict.fromkeys(entity for record in records for entity in _entities(list(record)))
    if records and not found:
        raise InputError(
            "This query returns no nodes, relationships or paths. For its table, use `mirgraph query --output FILE`."
        )
    nodes = {
        each.element_id: (each.element_id, list(each.labels), dict(each))
        for each in found
        if isinstance(each, graph.Node)
    }
    edges = [
        (each.nodes[0].element_id, each.nodes[1].element_id, each.type, dict(each))  # type: ignore[union-attr]
        for each in found
        if isinstance(each, graph.Relationship)
    ]
    # A relationship comes without its ends unless the query returns them too.
    bare = sorted({key for edge in edges for key in edge[:2]} - nodes.keys())
    ends = workspace.database.read(statement("explore/nodes_by_key"), keys=bare)
    return _network([*nodes.values(), *map(tuple, ends)], edges)


def _entities(value: Any) -> Iterator[graph.Node | graph.Relationship]:
    if isinstance(value, graph.Node | graph.Relationship):
        yield value
    elif isinstance(value, graph.Path):
        yield from value.nodes
        yield from value.relationships
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _entities(each)


def _network(nodes: Sequence[Node], edges: Sequence[Edge]) -> Network:
    keys = pd.Series([key for key, *_ in nodes], dtype="str")
    ids, names = (pd.Series([node[2].get(name) for node in nodes], dtype="str") for name in ("id", "name"))
    # A user's node may have no id, or the id of a node with another label.
    ids = ids.fillna(keys).mask(ids.notna() & ids.duplicated(keep=False), ids + "@" + keys)
    kinds = pd.Series([":".join(sorted(labels)) for _, labels, _ in nodes], dtype="str")
    node_table = _with_properties(
        pd.DataFrame({"id": ids, "kind": kinds, "name": names}), [node[2] for node in nodes], {"id", "name"}
    )
    starts, ends = (
        pd.Index(keys).get_indexer(pd.Index([edge[side] for edge in edges], dtype="str")) for side in (0, 1)
    )
    if (starts < 0).any() or (ends < 0).any():
        raise InputError("A relationship ends at a node that was just deleted, or at mirgraph's bookkeeping.")
    fixed = {
        "start": ids.array.take(starts),
        "end": ids.array.take(ends),
        "type": pd.array([edge[2] for edge in edges], dtype="str"),
        "start_name": names.array.take(starts),
        "end_name": names.array.take(ends),
    }
    edge_table = _with_properties(pd.DataFrame(fixed), [edge[3] for edge in edges], set())
    return Network(
        node_table.sort_values(["kind", "id"], ignore_index=True),
        edge_table.sort_values(["type", "start", "end"], ignore_index=True),
    )


def _with_properties(table: pd.DataFrame, properties: Sequence[dict[str, Any]], shown: set[str]) -> pd.DataFrame:
    names = sorted({name for each in properties for name in each} - shown - {MARKER})
    columns = {}
    for name in names:
        heading = name
        while heading in table or (heading != name and heading in names):
            heading = f"property_{heading}"
        columns[heading] = _column([each.get(name) for each in properties])
    return pd.concat([table, pd.DataFrame(columns, table.index)], axis=1)


def _column(values: list[Any]) -> pd.Series:
    """Of one type, so that Parquet and GraphML can hold it. Where the values differ in type, as text."""
    try:
        array = pa.array(values)
    except (pa.ArrowException, TypeError):
        array = None
    if array is None or pa.types.is_binary(array.type):
        texts = [
            value if value is None or isinstance(value, str) else json.dumps(value) for value in map(plain, values)
        ]
        return pd.Series(texts, dtype="str")
    if pa.types.is_list(array.type):
        return pd.Series(values, dtype=object)
    return array.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}.get)
