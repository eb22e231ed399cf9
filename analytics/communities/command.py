"""`mirgraph communities` and `mirgraph similar`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from analytics.communities.settings import Recipe, Table
from analytics.settings import Selection
from mircore.options import FormatOption, OutputOption, grouped_options


class Image(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"


@grouped_options
def communities(
    write: Annotated[
        bool, Option("--write", help="Store the edges, communities and memberships, in place of all earlier ones.")
    ] = False,
    show: Annotated[Table, Option(help="The table to print.")] = Table.SUMMARY,
    form: FormatOption = None,
    output: OutputOption = None,
    *,
    recipe: Recipe,
    selection: Selection,
) -> None:
    """Map the diseases by their genes and miRNAs, find communities, and compare them with ICD-9."""
    from analytics.communities import service
    from mircore.tables.printing import emit
    from mircore.workspace import Workspace

    with Workspace() as workspace:
        maps = service.disease_maps(workspace, recipe, selection, write)
        emit(service.table(maps, show), form, output)


@grouped_options
def similar(
    disease: Annotated[str, Argument(metavar="DISEASE", help="A name, a synonym or an id.")],
    top: Annotated[int, Option(metavar="N", help="How many diseases.")] = 10,
    form: FormatOption = None,
    output: OutputOption = None,
    *,
    selection: Selection,
) -> None:
    """List the diseases whose miRNA profiles are most like this one's."""
    from analytics.communities.service import similar_diseases
    from mircore.notes import note
    from mircore.tables.printing import emit
    from mircore.workspace import Workspace

    with Workspace() as workspace:
        table = similar_diseases(workspace, disease, top, selection)
    note(f"Nearest to {table.attrs['subject']}, by the cosine of their miRNA profiles:")
    emit(table, form, output)


COMMANDS: list[Callable[..., None]] = [communities, similar]
