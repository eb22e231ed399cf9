"""Ranking miRNAs, for one question or for every disease."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

import numpy as np
import pandas as pd

from analytics.arrays import Sparse, row_sizes
from analytics.methods import DEFAULT, get_method
from analytics.methods.method import Method, Reads
from analytics.naming import Names, listed_mirnas
from analytics.ordering import best
from analytics.predictions import note_stale_runs, write_predictions
from analytics.question import ask, in_tissue, walkable
from analytics.settings import Filters, Order, Parameters, Selection, changed
from analytics.specificity import specificity
from analytics.view import NO_DISEASE, Queries, View, view_of
from mircore import model
from mircore.errors import InputError, MissingDataError
from mircore.notes import counted, listed, note
from mircore.workspace import Workspace

_CELLS_PER_SLAB = 1 << 27


@dataclass(frozen=True, kw_only=True)
class Request:
    method: str | None = None
    top: int = 50
    write: bool = False
    include_subtypes: bool = False
    selection: Selection = field(default_factory=Selection)
    parameters: Parameters = field(default_factory=Parameters)
    filters: Filters = field(default_factory=Filters)

    def __post_init__(self) -> None:
        if self.top < 0:
            raise InputError("--top must be 0, for all, or more.")
        if self.method:
            get_method(self.method)

    def recorded(self, method: Method) -> dict[str, object]:
        own = {name: value for name, value in asdict(self.parameters).items() if name in method.parameters}
        return (
            own | changed(self.selection, self.filters) | {"top": self.top, "include_subtypes": self.include_subtypes}
        )


def choose_method(view: View, name: str | None, own_mirnas: bool = False) -> Method:
    method = get_method(name or DEFAULT)
    if method.name != "blend":
        return method
    from analytics.blend.training import too_little

    if reason := too_little(view.in_every_tissue):
        method = get_method("rwrmtn" if own_mirnas else "map")
        note(f"{reason}, so this uses {method.name.upper()}.")
    return method


def rank(
    workspace: Workspace,
    request: Request,
    disease: str | None = None,
    genes: Names | None = None,
    mirnas: Names | None = None,
    sort: Order = Order.SCORE,
) -> pd.DataFrame:
    """One ranking. Its `attrs` say what was ranked, and how."""
    if request.write and disease is None and (genes is not None or mirnas is not None):
        raise InputError("A bare list has no disease to write to. Name the disease too, or leave out --write.")
    if request.write and sort != Order.SCORE:
        raise InputError("Stored predictions are ranked by score. Leave out --sort or --write.")
    snapshot = workspace.snapshot()
    view = in_tissue(view_of(snapshot, request.selection), request.filters.expressed)
    method = choose_method(view, request.method, own_mirnas=mirnas is not None and genes is None)
    question = ask(view, method, disease, genes, mirnas, request.include_subtypes)
    query = question.query
    scores = method.score(view, query, request.parameters)
    eligible = _not_published(view, query, request.filters) & shown_mirnas(view, request.filters)
    restart = request.parameters.restart
    if sort == Order.SCORE:
        rows = _table(view, query, scores, scores, eligible, request)
        specific = specificity(view.facts, query, restart, eligible.ravel(), rows["position"].to_numpy())
    else:
        specific = specificity(view.facts, query, restart, eligible.ravel())
        if specific["specificity"].isna().all():
            raise MissingDataError("Specificity needs seeds in the target network, and this ranking has none.")
        rows = _table(view, query, scores, specific["specificity"].to_numpy()[None], eligible, request)
    table = rows.drop(columns=["position", "disease"])
    after = table.columns.get_loc("accession")
    specific = specific.iloc[rows["position"]].reset_index(drop=True)
    table = pd.concat([table.iloc[:, :after], specific, table.iloc[:, after:]], axis=1)
    if table.empty:
        note("These filters leave no miRNA.")

    recorded = request.recorded(method) | {
        name: "own" for name, given in (("genes", genes), ("mirnas", mirnas)) if given is not None
    }
    disease_id = None if question.disease == NO_DISEASE else view.facts.diseases["id"].iloc[question.disease]
    if request.write:
        write_predictions(
            workspace.database,
            snapshot,
            view.facts,
            rows[rows["score"] != 0],
            method.name,
            recorded,
            disease_id,
        )
    else:
        note_stale_runs(snapshot)
    table.attrs = {
        "subject": question.subject,
        "disease": disease_id,
        "method": method.name,
        "parameters": recorded,
        "sources": sorted(view.facts.sources_used),
    }
    return table


def rank_all(workspace: Workspace, request: Request) -> pd.DataFrame:
    """The top miRNAs of every disease that has seeds of its own."""
    snapshot = workspace.snapshot()
    view = in_tissue(view_of(snapshot, request.selection), request.filters.expressed)
    method = choose_method(view, request.method)
    queries = seeded_diseases(view, method, request.include_subtypes)
    note(f"Scoring {counted(len(queries), 'disease')} with {method.name}...")
    shown = shown_mirnas(view, request.filters)
    parts = []
    for slab, scores in scored_slabs(view, method, queries, request.parameters):
        eligible = _not_published(view, slab, request.filters) & shown & (scores != 0)
        parts.append(_table(view, slab, scores, scores, eligible, request))
    rows = pd.concat(parts, ignore_index=True)
    if request.write:
        write_predictions(workspace.database, snapshot, view.facts, rows, method.name, request.recorded(method))
    diseases = view.facts.diseases.iloc[rows["disease"]].reset_index(drop=True)
    return rows.drop(columns=["position", "disease"]).assign(disease=diseases["name"], disease_id=diseases["id"])


def scored_slabs(
    view: View, method: Method, queries: Queries, parameters: Parameters
) -> Iterator[tuple[Queries, np.ndarray]]:
    """The queries in parts whose scores fit in memory."""
    size = len(queries) if method.joint else max(1, _CELLS_PER_SLAB // len(view.facts.mirnas))
    for start in range(0, len(queries), size):
        slab = queries[start : start + size]
        yield slab, method.score(view, slab, parameters)


def seeded_diseases(view: View, method: Method, subtypes: bool = False) -> Queries:
    facts = view.facts
    members = view.members(np.arange(len(facts.diseases)), subtypes)
    genes, mirnas = walkable(facts)
    seeds = {
        Reads.GENES: members @ (facts.disease_genes @ genes),
        Reads.MIRNAS: members @ (view.known @ mirnas),
    }
    used = [counts for kind, counts in seeds.items() if kind in method.reads] or list(seeds.values())
    if not len(diseases := np.flatnonzero(sum(used))):
        if Reads.GENES not in method.reads:
            view.require_labels(method.name)
        facts.require_targets(method.name)
        raise MissingDataError(
            f"No disease has seeds for {method.name} in the network. Load gene-disease or miRNA-disease pairs "
            f"with `python -m ingest FILE`."
        )
    return view.queries(diseases, subtypes)


def shown_mirnas(view: View, filters: Filters) -> np.ndarray:
    facts = view.facts
    shown = facts.in_network
    if not filters.include_withdrawn:
        shown = shown & ~facts.mirnas["withdrawn"].fillna(False).to_numpy(bool)
    if filters.candidates is not None:
        candidates = listed_mirnas(facts, filters.candidates, "candidates")
        if (lost := candidates & ~shown).any():
            note(
                f"Not ranked, being withdrawn or without targets: {counted(int(lost.sum()), 'candidate')} "
                f"({listed(facts.mirnas['name'][lost], 5)})."
            )
        shown = shown & candidates
    return shown


def _not_published(view: View, queries: Queries, filters: Filters) -> np.ndarray:
    if not filters.novel:
        return np.ones((1, len(view.facts.mirnas)), bool)
    return ~(view.members(queries.diseases, subtypes=True) @ view.known + queries.mirnas).astype(bool).toarray()


def _table(
    view: View, queries: Queries, scores: np.ndarray, keys: np.ndarray, eligible: np.ndarray, request: Request
) -> pd.DataFrame:
    facts = view.facts
    families = _seed_families(view) if request.filters.per_family else None
    rows = best(
        keys,
        eligible,
        request.top,
        facts.mirnas["name"],
        None if families is None else families.factorize()[0],
    )
    query, position = rows["query"].to_numpy(), rows["position"].to_numpy()
    mirnas = facts.mirnas.iloc[position].reset_index(drop=True)
    table = pd.concat(
        [
            pd.DataFrame(
                {
                    "rank": rows["rank"],
                    "mirna": mirnas["name"],
                    "score": scores[query, position].astype(float),
                }
            ),
            evidence(view, view.members(queries.diseases, request.include_subtypes), query, position),
        ],
        axis=1,
    ).assign(accession=mirnas["accession"], position=position, disease=queries.diseases[query])
    return table if families is None else table.assign(family=families.to_numpy()[position])


def evidence(view: View, members: Sparse, query: np.ndarray, mirna: np.ndarray) -> pd.DataFrame:
    """`known` and `papers` for each pair of a row of `members` and a miRNA."""
    queries, diseases = members.nonzero()
    findings = pd.DataFrame({"query": queries, "disease": diseases}).merge(view.findings)
    summary = (
        findings.assign(pmid=findings["pmid"].where(findings["pmid"] > 0))
        .groupby(["query", "mirna"])
        .agg(arm=("arm", "max"), papers=("pmid", "nunique"))
    )
    pairs = pd.DataFrame({"query": query, "mirna": mirna}).merge(summary.reset_index(), how="left")
    known = pairs["arm"].map({True: "arm", False: "precursor"}).astype("str").fillna("no")
    table = pd.DataFrame({"known": known, "papers": pairs["papers"].fillna(0).astype("int64")})
    if "direction" in findings:
        stated = findings[findings["direction"] != ""].groupby(["query", "mirna"])["direction"]
        directions = stated.first().mask(stated.nunique() > 1, "mixed")
        table["direction"] = pairs.merge(directions.reset_index(), how="left")["direction"]
    return table


def _seed_families(view: View) -> pd.Series:
    """Each miRNA's family; its own name where it has none."""
    facts = view.facts
    members = facts.matrix(model.SEED_FAMILIES)
    if not members.nnz:
        raise MissingDataError(
            "--per-family needs seed families. Load TargetScan's miR_Family_Info.txt with `python -m ingest FILE`."
        )
    names = facts.mirnas["name"].copy()
    has_one = row_sizes(members) > 0
    names[has_one] = facts.snapshot.frame(model.FAMILIES, ["name"])["name"].to_numpy()[
        members.indices[members.indptr[:-1][has_one]]
    ]
    return names
