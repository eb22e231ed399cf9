"""What all commands share. This imports nothing heavy, so that `--help` is instant."""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from mircore.errors import InputError, MirgraphError
from mircore.notes import note

Choice = TypeVar("Choice", bound=StrEnum)


class Format(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"


FormatOption = Annotated[
    Format | None,
    typer.Option("--format", help="Default: table on screen, tsv in a file.", show_default=False),
]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the result to this file.")
]


def choice(choices: type[Choice], text: str) -> Choice:
    """What an option's parser does, for the Python API."""
    if text not in list(choices):
        raise InputError(f"{text!r} is not one of: {', '.join(choices)}.")
    return choices(text)


def grouped_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offer each field of a command's dataclass parameters as an option, so that it is declared once."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if is_dataclass(each.annotation)
    }
    flat = [each for name, each in parameters.items() if name not in groups]
    for group in groups.values():
        flat += inspect.signature(group).parameters.values()

    def flattened(**values: Any) -> None:
        made = {
            name: group(**{field: values.pop(field) for field in inspect.signature(group).parameters})
            for name, group in groups.items()
        }
        command(**values, **made)

    keywords = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in flat]
    flattened.__name__, flattened.__doc__ = command.__name__, command.__doc__
    flattened.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    flattened.__annotations__ = {each.name: each.annotation for each in flat}
    return flattened


def new_app(**settings: Any) -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        # Typer's own tracebacks would print local variables, passwords among them.
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
        **settings,
    )


def run(app: typer.Typer) -> None:
    try:
        app()
    except MirgraphError as error:
        note(f"Error: {error}")
        sys.exit(2)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        note(f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        sys.exit(2)


def run_command(command: Callable[..., None]) -> None:
    """Run one command as a program of its own."""
    app = new_app()
    app.command()(command)
    run(app)
