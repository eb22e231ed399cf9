"""The answer of every resolver."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mircore.notes import listed

UNMATCHED = "unmatched"
AMBIGUOUS = "ambiguous"
OTHER_SPECIES = "another species"


@dataclass(frozen=True, slots=True)
class Match:
    """The nodes that a name means, and why; or no nodes, and the problem."""

    kind: str = ""  # the node label
    ids: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    how: str = UNMATCHED
    candidates: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.ids)

    @classmethod
    def ambiguous(cls, candidates: Sequence[str]) -> Self:
        return cls(how=AMBIGUOUS, candidates=tuple(candidates))

    @property
    def problem(self) -> str:
        return self.how + (f": could be {listed(self.candidates)}" if self.candidates else "")
