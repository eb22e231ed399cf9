"""`Graph.evaluate`: the protocols of `mirgraph evaluate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict, Unpack

from analytics.evaluation import coverage, held_out, outside
from analytics.evaluation.held_out import Comparison
from analytics.evaluation.scoring import Evaluation
from analytics.settings import MID_2015, Outside, Parameters, Selection
from mircore.workspace import Workspace


class Compared(TypedDict, total=False):
    methods: str | Sequence[str]
    selection: Selection
    parameters: Parameters


class Evaluate:
    """Each protocol gives an Evaluation, with `table`, `per_disease` and `figure()`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def loocv(self, *, sweep: bool = False, **compared: Unpack[Compared]) -> Evaluation:
        return held_out.loocv(self._workspace, Comparison(**compared), sweep)

    def kfold(
        self,
        folds: int = 10,
        *,
        min_known: int | None = None,
        seed: int = 0,
        sweep: bool = False,
        **compared: Unpack[Compared],
    ) -> Evaluation:
        return held_out.kfold(self._workspace, Comparison(**compared), folds, min_known, seed, sweep)

    def time(self, cutoff: int = MID_2015, *, cold: bool = False, **compared: Unpack[Compared]) -> Evaluation:
        return held_out.time(self._workspace, Comparison(**compared), cutoff, cold)

    def truth(
        self,
        path: Path | str,
        disease: str | None = None,
        *,
        precursors: bool = False,
        include_subtypes: bool = False,
        **compared: Unpack[Compared],
    ) -> Evaluation:
        return outside.truth(
            self._workspace, Comparison(**compared), Outside(Path(path), disease, precursors, include_subtypes)
        )

    def expression(
        self, path: Path | str, disease: str | None = None, *, signed: bool = False, **compared: Unpack[Compared]
    ) -> Evaluation:
        return outside.expression(self._workspace, Comparison(**compared), Outside(Path(path), disease), signed)

    def top(
        self, path: Path | str, disease: str | None = None, *, top: int = 100, **compared: Unpack[Compared]
    ) -> Evaluation:
        return outside.top(self._workspace, Comparison(**compared), Outside(Path(path), disease), top)

    def coverage(self, selection: Selection | None = None) -> Evaluation:
        return coverage.coverage(self._workspace, Comparison(selection=selection or Selection()))
