"""Running a user's Cypher."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from neo4j import exceptions, graph

from cypher import statement
from mircore.errors import InputError, ServerError
from mircore.notes import note
from mircore.store.changes import read_whole, settle
from mircore.store.starter import NOTICE
from mircore.store.state import State
from mircore.workspace import Workspace


def query(workspace: Workspace, text: str, parameters: Mapping[str, Any], write: bool = False) -> pd.DataFrame:
    database = workspace.filled_database()

    def run() -> pd.DataFrame:
        try:
            # Not a managed transaction: users may write CALL { } IN TRANSACTIONS.
            with database.session(writes=write) as session:
                result = session.run(text, dict(parameters))
                rows = [[_plain(value) for value in record] for record in result]
                table = (
                    pd.DataFrame(rows, columns=list(result.keys()), dtype=object)
                    .convert_dtypes(convert_floating=False, convert_integer=False)
                    .infer_objects()
                )
                counters = result.consume().counters
        except ServerError as error:
            cause = error.__cause__
            if isinstance(cause, exceptions.ClientError) and (cause.code or "").endswith("AccessMode"):
                raise InputError("This query writes, and queries are read-only unless you add --write.") from error
            raise
        if changes := [
            f"{name.replace('_', ' ')}: {count:,}"
            for name, count in vars(counters).items()
            if not name.startswith("_") and count
        ]:
            note(", ".join(changes).capitalize() + ".")
        return table

    def read(state: State) -> pd.DataFrame:
        state.require_whole()
        return run()

    if write:
        settle(database)
    table = run() if write else read_whole(database, read)
    if database.read(statement("store/is_starter")):
        note(NOTICE)
    return table


def _plain(value: Any) -> Any:
    if isinstance(value, graph.Node):
        return {"labels": sorted(value.labels), **_plain(dict(value))}
    if isinstance(value, graph.Relationship):
        return {"type": value.type, **_plain(dict(value))}
    if isinstance(value, graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(item for step in steps for item in step)])
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, bytes):
        return f"({len(value):,} bytes)"
    return value if value is None or isinstance(value, str | int | float) else str(value)
