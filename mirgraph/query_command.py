"""`mirgraph query`."""

import json
from typing import Annotated, Any

from typer import Argument, Option

from mircore.errors import InputError
from mircore.options import FormatOption, OutputOption

ParamOption = Annotated[
    list[str] | None,
    Option("--param", "-p", metavar="K=V", help="A value for $K. For your own Cypher it is JSON, else text."),
]


def query(
    text: Annotated[
        str | None, Argument(metavar="NAME|CYPHER", help="A query of the library, or your own Cypher.")
    ] = None,
    param: ParamOption = None,
    list_them: Annotated[bool, Option("--list", help="Show the library's queries.")] = False,
    write: Annotated[bool, Option("--write", help="Allow your Cypher to change the graph.")] = False,
    form: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Run a library query or your own Cypher, read-only by default."""
    from mircore.tables.printing import emit
    from mircore.workspace import Workspace
    from mirgraph import queries

    if list_them:
        emit(queries.list_queries(), form, output)
        return
    if text is None:
        raise InputError("Name a query, or give Cypher. `mirgraph query --list` shows the library.")
    with Workspace() as workspace:
        emit(queries.query(workspace, text, read_parameters(text, param), write), form, output)


def read_parameters(text: str, pairs: list[str] | None) -> dict[str, Any]:
    from mirgraph.queries import library_query

    parameters: dict[str, Any] = {}
    for pair in pairs or []:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--param takes NAME=VALUE, not {pair!r}.")
        if name in parameters:
            raise InputError(f"--param {name} is given twice.")
        parameters[name] = value if library_query(text) else _json_or_text(value)
    return parameters


def _json_or_text(value: str) -> Any:
    try:
        return json.loads(value)
    except ValueError:
        return value
