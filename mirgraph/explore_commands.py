"""The commands for exploring the graph."""

from collections.abc import Callable
from typing import Annotated

from typer import Option

from mircore.notes import printable
from mirgraph.query_command import query


def browser(
    open_it: Annotated[bool, Option("--open/--no-open", help="Open a web browser, or only print the address.")] = True,
    serve: Annotated[bool, Option("--serve", help="Serve the guide and style to your own server's Browser.")] = False,
    port: Annotated[int, Option(min=1, max=65535, metavar="N", help="The port for --serve.")] = 8001,
) -> None:
    """Open Neo4j Browser on the graph, logged in and with a guide."""
    from mircore.workspace import Workspace
    from mirgraph import browser as service

    if serve:
        service.serve_guide(port)
        return
    with Workspace() as workspace:
        print(printable(service.browser(workspace, open_it)))


COMMANDS: list[Callable[..., None]] = [query, browser]
