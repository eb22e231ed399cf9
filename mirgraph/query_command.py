"""`mirgraph query`."""

import json
from typing import Annotated, Any

from typer import Argument, Option

from mircore.errors import InputError
from mircore.options import FormatOption, OutputOption


def query(
    text: Annotated[str, Argument(metavar="CYPHER", help="Your own Cypher.")],
    param: Annotated[list[str] | None, Option(metavar="K=V", help="A value for $K: JSON, else text.")] = None,
    write: Annotated[bool, Option("--write", help="Allow the query to change the graph.")] = False,
    form: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Run Cypher. It is read-only unless you add --write."""
    from mircore.tables.printing import emit
    from mircore.workspace import Workspace
    from mirgraph import queries

    with Workspace() as workspace:
        emit(queries.query(workspace, text, dict(map(_parameter, param or [])), write), form, output)


def _parameter(pair: str) -> tuple[str, Any]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise InputError(f"--param takes NAME=VALUE, not {pair!r}.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value
