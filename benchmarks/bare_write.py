"""The yardstick for an ingest: the same relationships, ready in memory, sent over Bolt and nothing else."""

import time

import pyarrow as pa

from mircore import model
from mircore.store.database import Database

_ROWS = 20_000


def bare_write(database: Database, tables: dict[model.Kind, pa.Table]) -> float:
    """Seconds to write the relationships with their properties, and the bare nodes that they need."""
    edges = {kind: table for kind, table in tables.items() if kind.ends and len(table)}
    ids: dict[str, set[str]] = {}
    for kind, table in edges.items():
        for end, nodes in zip(("start", "end"), kind.ends, strict=True):
            ids.setdefault(nodes.label, set()).update(table[end].unique().to_pylist())
    work = []
    for label, its in ids.items():
        database.write(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE")
        ordered = sorted(its)
        query = f"UNWIND $ids AS id CREATE (:{label} {{id: id}})"
        work += [(query, {"ids": ordered[at : at + _ROWS]}) for at in range(0, len(ordered), _ROWS)]
    for kind, table in edges.items():
        names = [name for name in kind.properties if table[name].null_count < len(table)]
        query = (
            f"UNWIND range(0, size($start) - 1) AS i MATCH (a:{kind.ends[0].label} {{id: $start[i]}}) "
            f"MATCH (b:{kind.ends[1].label} {{id: $end[i]}}) "
            f"CREATE (a)-[:{kind.label} {{{', '.join(f'{name}: ${name}[i]' for name in names)}}}]->(b)"
        )
        columns = table.select(["start", "end", *names])
        work += [(query, columns.slice(at, _ROWS).to_pydict()) for at in range(0, len(table), _ROWS)]
    began = time.perf_counter()
    for query, parameters in work:
        database.write(query, **parameters)
    return time.perf_counter() - began
