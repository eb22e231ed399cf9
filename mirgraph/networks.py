"""The whole graph, or what a query returns, as a table of nodes and a table of relationships."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from neo4j import ManagedTransaction, graph

from cypher import statement
from mircore.collector import collector_paused
from mircore.errors import InputError
from mircore.notes import listed
from mircore.store.changes import read_whole
from mircore.store.state import State
from mircore.workspace import Workspace
from mirgraph.properties import Properties
from mirgraph.queries import answer
from mirgraph.query_inputs import note_starter

Node = tuple[str, Sequence[str], dict[str, Any]]  # element id, labels, properties
Outgoing = tuple[str, list[str], list[str], list[dict[str, Any]]]  # a node, then its edges' ends, types, properties

_NODES_PER_BATCH = 1000


class Network(NamedTuple):
    nodes: pd.DataFrame  # id, kind, name, then the other properties
    edges: pd.DataFrame  # start, end, type, start_name, end_name, then the properties


def whole_graph(workspace: Workspace, types: Sequence[str] | None = None) -> Network:
    """With users' own additions, and without our bookkeeping. `types` keeps these relationships and their ends."""
    database = workspace.filled_database()
    wanted = [name.strip() for text in types for name in text.split(",")] if types else None

    def stream(transaction: ManagedTransaction) -> Network:
        nodes = list(map(tuple, transaction.run(statement("explore/nodes"))))
        outgoing = map(tuple, transaction.run(statement("explore/edges"), types=wanted))
        return _network(nodes, outgoing, ends_only=bool(wanted))

    def read(state: State) -> Network:
        state.require_whole()
        loaded = [record[0] for record in database.read(statement("explore/types"))]
        if unknown := [name for name in wanted or () if name not in loaded]:
            raise InputError(f"No relationship has the type {listed(unknown)}. Choose from: {', '.join(loaded)}.")
        return database.transact(stream)

    network = read_whole(database, read)
    note_starter(database)
    return network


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
    edges: list[Any] = [each for each in found if isinstance(each, graph.Relationship)]
    # A relationship comes without its ends unless the query returns them too.
    bare = sorted({end.element_id for edge in edges for end in edge.nodes} - nodes.keys())
    ends = workspace.database.read(statement("explore/nodes_by_key"), keys=bare)
    outgoing = [(each.start_node.element_id, [each.end_node.element_id], [each.type], [dict(each)]) for each in edges]
    return _network([*nodes.values(), *map(tuple, ends)], outgoing)


def _entities(value: Any) -> Iterator[graph.Node | graph.Relationship]:
    if isinstance(value, graph.Node | graph.Relationship):
        yield value
    elif isinstance(value, graph.Path):
        yield from value.nodes
        yield from value.relationships
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _entities(each)


@collector_paused()
def _network(nodes: Sequence[Node], outgoing: Iterable[Outgoing], ends_only: bool = False) -> Network:
    starts, ends, types, of_edges = _edges(outgoing, {key: place for place, (key, *_) in enumerate(nodes)})
    keys = pd.Series([key for key, *_ in nodes], dtype="str")
    ids, names = (pd.Series([node[2].get(name) for node in nodes], dtype="str") for name in ("id", "name"))
    # A user's node may have no id, or the id of a node with another label.
    ids = ids.fillna(keys).mask(ids.notna() & ids.duplicated(keep=False), ids + "@" + keys)
    kinds = pd.Series([":".join(sorted(labels)) for _, labels, _ in nodes], dtype="str")

    kept = np.union1d(starts, ends) if ends_only else np.arange(len(nodes))
    node_table = pd.DataFrame({"id": ids, "kind": kinds, "name": names}).iloc[kept].reset_index(drop=True)
    of_nodes = Properties()
    of_nodes.add([nodes[place][2] for place in kept.tolist()])
    edge_table = pd.DataFrame(
        {
            "start": ids.array.take(starts),
            "end": ids.array.take(ends),
            "type": pd.array(types, dtype="str"),
            "start_name": names.array.take(starts),
            "end_name": names.array.take(ends),
        }
    )
    return Network(
        of_nodes.beside(node_table, shown=["id", "name"]).sort_values(["kind", "id"], ignore_index=True),
        of_edges.beside(edge_table).sort_values(["type", "start", "end"], ignore_index=True),
    )


def _edges(
    outgoing: Iterable[Outgoing], places: dict[str, int]
) -> tuple[np.ndarray, np.ndarray, list[str], Properties]:
    starts: list[int] = []
    ends: list[int] = []
    types: list[str] = []
    properties, rows = Properties(), iter(outgoing)
    while batch := list(islice(rows, _NODES_PER_BATCH)):
        try:
            for key, its_ends, its_types, _ in batch:
                starts += [places[key]] * len(its_ends)
                ends += map(places.__getitem__, its_ends)
                types += map(sys.intern, its_types)
        except KeyError as error:
            raise InputError(
                "A relationship ends at a node that was just added or deleted, or at mirgraph's bookkeeping."
            ) from error
        properties.add(list(chain.from_iterable(row[3] for row in batch)))
    return np.array(starts, int), np.array(ends, int), types, properties
