"""Looking names up in tiers: the best tier that knows a name decides what it means."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mircore.model import MARKER, TEXT
from mircore.names.match import Match


class Tier(NamedTuple):
    how: str
    values: pa.ChunkedArray  # a name, or a list of names, for each node
    key: Callable[[str], str]


def build_index(nodes: pa.Table, tiers: Sequence[Tier]) -> pa.Table:
    # A node that is only kept for a user's additions must not hide its successor.
    retired = np.zeros(len(nodes), bool)
    if MARKER in nodes.column_names:
        retired = ~pc.fill_null(nodes[MARKER], True).to_numpy()
    parts = []
    for rank, tier in enumerate(tiers):
        values = tier.values.combine_chunks()
        if pa.types.is_list(values.type):
            owners, values = pc.list_parent_indices(values).to_numpy(), pc.list_flatten(values)
        else:
            owners, values = np.flatnonzero(values.is_valid()), values.drop_null()
        columns = {
            "key": pa.array(list(map(tier.key, values.to_pylist())), TEXT),
            "node": pa.array(owners, pa.int32()),
            "rank": pa.array(rank + len(tiers) * retired[owners], pa.int8()),
            "how": pa.repeat(tier.how, len(values)).dictionary_encode(),
        }
        parts.append(pa.table(columns))
    return pa.concat_tables(parts)


def look_up(index: pa.Table, nodes: pa.Table, kind: str, keys: Mapping[str, Iterable[str]]) -> dict[str, Match]:
    """For each typed name, what its keys mean."""
    wanted = pa.array(list({key for each in keys.values() for key in each if key}), TEXT)
    hits = index.filter(pc.is_in(index["key"], wanted))
    found = nodes.select(["id", "name"]).take(hits["node"])
    by_key = defaultdict(list)
    columns = [hits["key"], hits["rank"], hits["how"].cast(TEXT), found["id"], found["name"]]
    for key, *hit in zip(*(column.to_pylist() for column in columns), strict=True):
        by_key[key].append(hit)

    def decide(its_keys: Iterable[str]) -> Match:
        its_hits = [hit for key in its_keys for hit in by_key.get(key, ())]
        if not its_hits:
            return Match()
        best_rank, how, *_ = min(its_hits, key=lambda hit: hit[0])
        best = {id_: name or id_ for rank, _, id_, name in its_hits if rank == best_rank}
        if len(best) > 1:
            return Match.ambiguous(sorted(f"{name} ({id_})" for id_, name in best.items()))
        return Match(kind, tuple(best), tuple(best.values()), how)

    return {typed: decide(its_keys) for typed, its_keys in keys.items()}
