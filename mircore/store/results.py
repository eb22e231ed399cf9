"""Writing computed results back, in place of the earlier ones."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mircore import model
from mircore.errors import ServerError
from mircore.store.changes import write
from mircore.store.chunks import Chunk, to_chunks
from mircore.store.database import Database
from mircore.store.diff import Difference, compare, conform
from mircore.store.reading import read_kind
from mircore.store.snapshot import Snapshot
from mircore.store.state import State


def save_results(
    database: Database,
    snapshot: Snapshot,
    part: str,
    differences: Callable[[], list[Difference]],
    method: str,
    parameters: Mapping[str, Any],
    sources: Sequence[str],
    disease: str | None = None,
) -> None:
    """Write `differences` and the Run that describes them, as one change set."""
    run = {
        "id": f"run:{method}" + (f":{disease}" if disease else ""),
        "name": method,
        "method": method,
        "disease": disease,
        "parameters": json.dumps(parameters, sort_keys=True),
        "sources": sorted(sources),
        "inputs": snapshot.fingerprint,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
    }

    def plan(state: State) -> list[Chunk]:
        if state.facts != snapshot.state.facts:
            raise ServerError("An ingest changed the graph meanwhile, so nothing was written. Run this again.")
        runs = read_kind(database, model.RUNS)
        replaced = runs.filter(pc.equal(runs["id"], run["id"]) if disease else pc.equal(runs["method"], method))
        return to_chunks([*differences(), compare(model.RUNS, conform(model.RUNS, pd.DataFrame([run])), replaced)])

    write(database, part, plan)


def replacement(kind: model.Kind, rows: pd.DataFrame | None, current: pa.Table) -> Difference:
    return compare(kind, conform(kind, rows), current)
