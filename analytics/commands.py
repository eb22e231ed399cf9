"""The analytics commands that have no package of their own."""

from typing import Annotated

from typer import Argument

from mircore.errors import UnresolvedNamesError
from mircore.notes import listed, printable
from mircore.options import Format, FormatOption, OutputOption


def resolve(
    names: Annotated[list[str], Argument(metavar="NAME...", help="Diseases, genes or miRNAs.")],
    form: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Show what a name means here, which ids were merged into it, and why."""
    from analytics import resolving
    from mircore.tables.printing import emit
    from mircore.workspace import Workspace

    with Workspace() as workspace:
        table = resolving.resolve(workspace, names)
    if output or form not in (None, Format.TABLE):
        emit(table, form, output)
    else:
        print(printable(resolving.as_text(table)))
    if unresolved := [name for name in names if table["id"][table["query"] == name].isna().all()]:
        raise UnresolvedNamesError(f"Not resolved: {listed(unresolved)}.", unresolved)
