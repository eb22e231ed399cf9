"""The choices that analyses share. Each field is also a command option, so this imports nothing heavy."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from analytics.methods import NAMES
from mircore.errors import InputError

MID_2015 = 26_000_000  # as a PMID
MethodOption = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=f"One of {', '.join(NAMES)}. Default: blend, or map where there is too little to learn from.",
    ),
]
GenesOption = Annotated[
    Path | None, Option(metavar="FILE", help="Your own seed genes: a list, or a DESeq2, edgeR or limma table.")
]
ExpressedOption = Annotated[
    Path | None, Option(metavar="FILE", help="Use only the genes and miRNAs that this file lists as expressed.")
]
SubtypesOption = Annotated[
    bool, Option("--include-subtypes", help="Pool the genes and miRNAs of the disease's subtypes.")
]


def _sources(name: str, text: str) -> Any:
    return Option(name, metavar="NAME", help=f"{text} Repeat it, or separate names by commas.")


@dataclass(frozen=True)
class Selection:
    """Which of the loaded data an analysis reads. By default, all but predicted targets."""

    target_source: Annotated[list[str] | None, _sources("--target-source", "Use only these target sources.")] = None
    gene_source: Annotated[list[str] | None, _sources("--gene-source", "Use only these gene-disease sources.")] = None
    known_source: Annotated[list[str] | None, _sources("--known-source", "Use only these miRNA-disease sources.")] = (
        None
    )
    similarity_source: Annotated[
        list[str] | None, _sources("--similarity-source", "Use only these similarity tables.")
    ] = None
    strong_only: Annotated[bool, Option("--strong-only", help="Use only targets with strong evidence.")] = False
    interactions: Annotated[bool, Option(help="Walk along protein interactions too.")] = True
    category: Annotated[
        list[str] | None,
        Option(
            metavar="TEXT",
            help="Count as known only evidence whose HMDD category has these words, such as 'circulation' or 'up'.",
        ),
    ] = None


@dataclass(frozen=True)
class Parameters:
    """The methods' parameters. Each method reads only its own."""

    restart: Annotated[float, Option(help="Walks: the probability of restarting at a seed.")] = 0.7
    alpha: Annotated[float, Option(help="rwrmtn: the known miRNAs' share of the restart.")] = 0.9
    mirna_weight: Annotated[float, Option(help="rlsmda: the weight of the miRNA side.")] = 0.9
    regularisation: Annotated[float, Option(help="rlsmda: the ridge on both sides.")] = 1.0
    sparsity: Annotated[float, Option(help="mdhgi: the penalty on the noise matrix.")] = 0.1
    decay: Annotated[float, Option(help="mdhgi: the share that each round passes on.")] = 0.4
    jump: Annotated[float, Option(help="cnmda: the weight of links between layers.")] = 0.5
    directed: Annotated[bool, Option("--directed", help="Explain why a directed network cannot rank.")] = False

    def __post_init__(self) -> None:
        ranges = {
            "restart": (0 < self.restart < 1, "above 0 and below 1"),
            "alpha": (0 <= self.alpha <= 1, "from 0 to 1"),
            "mirna-weight": (0 <= self.mirna_weight <= 1, "from 0 to 1"),
            "regularisation": (0 < self.regularisation < 1e9, "above 0"),
            "sparsity": (0 < self.sparsity < 1e9, "above 0"),
            "decay": (0 <= self.decay < 1, "from 0 to below 1"),
            "jump": (0 < self.jump < 1, "above 0 and below 1"),
        }
        for name, (within, allowed) in ranges.items():
            if not within:
                raise InputError(f"--{name} must be {allowed}.")
        if self.directed:
            raise InputError(
                "A directed network cannot rank anything. Its edges run from miRNAs to genes and none leads "
                "back, so a walk never reaches a miRNA that is not a seed, and every candidate scores 0. "
                "RWRMTN and MAP therefore walk each edge both ways. Leave out --directed."
            )


class Order(StrEnum):
    SCORE = "score"
    SPECIFICITY = "specificity"


class DiseaseOrder(StrEnum):
    SCORE = "score"
    ENRICHMENT = "enrichment"


@dataclass(frozen=True)
class Filters:
    """Which miRNAs a ranking shows."""

    novel: Annotated[bool, Option("--novel", help="Hide miRNAs published for the disease or a subtype.")] = False
    candidates: Annotated[Path | None, Option(metavar="FILE", help="Rank only these miRNAs.")] = None
    expressed: ExpressedOption = None
    per_family: Annotated[bool, Option("--per-family", help="Show only the best miRNA of each seed family.")] = False
    include_withdrawn: Annotated[
        bool, Option("--include-withdrawn", help="Show miRNAs that miRBase has withdrawn.")
    ] = False


@dataclass(frozen=True)
class Outside:
    """An outside list to compare rankings with."""

    path: Annotated[Path, Argument(metavar="FILE", help="miRNA-disease pairs, or the miRNAs of one disease.")]
    disease: Annotated[
        str | None, Option(metavar="NAME", help="The disease that the file is about, or the one to pick from it.")
    ] = None
    precursors: Annotated[
        bool, Option("--precursors", help="Compare with arms and loci merged, whatever the file's spelling.")
    ] = False
    include_subtypes: SubtypesOption = False


def changed(*groups: Any) -> dict[str, Any]:
    """The settings that differ from their defaults, as a Run records them."""
    return {
        name: value if isinstance(value, str | int | float | list) else str(value)
        for group in groups
        for name, value in vars(group).items()
        if (value is not None if (default := getattr(type(group), name)) is None else value != default)
    }
