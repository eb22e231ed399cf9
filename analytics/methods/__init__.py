"""One file per method. Each defines `METHOD`, and is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from mircore.errors import InputError

if TYPE_CHECKING:
    from analytics.methods.method import Method

NAMES = ("blend", "map", "rwrmtn", "rwrmda", "rlsmda", "mdhgi", "cnmda", "popularity", "targets")
DEFAULT = "blend"


def get_method(name: str) -> "Method":
    name = name.strip().lower()
    if name not in NAMES:
        raise InputError(f"There is no method {name!r}. Choose from: {', '.join(NAMES)}.")
    return import_module(f"{__name__}.{name}").METHOD
