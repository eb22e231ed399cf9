"""Errors that a user can act on. Commands print them without a traceback and exit 2."""

from collections.abc import Sequence


class MirgraphError(Exception):
    """The message names the cause and the remedy."""


class InputError(MirgraphError):
    """A file or an option that cannot be used."""


class UnresolvedNamesError(InputError):
    """Names that mean nothing here, or more than one thing. `names` has every one of them."""

    def __init__(self, message: str, names: Sequence[str]) -> None:
        super().__init__(message)
        self.names = list(names)


class MissingDataError(MirgraphError):
    """The graph lacks an input that the request needs."""


class ServerError(MirgraphError):
    """Neo4j could not be installed, started or reached, or it refused the work."""


class UnfinishedWriteError(ServerError):
    """A write stopped halfway, so its part of the graph cannot be trusted until it is run again."""


class ConvergenceError(MirgraphError):
    """An iteration stopped short of its tolerance."""
