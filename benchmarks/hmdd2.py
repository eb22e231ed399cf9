"""Turns the bare matrices of the standard HMDD 2 benchmark into tables that `mirgraph ingest` reads.

uv run python -m benchmarks.hmdd2 BENCHMARK_FOLDER OUTPUT_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd


def convert(source: Path, folder: Path) -> None:
    def matrix(name: str) -> np.ndarray:
        return np.loadtxt(source / f"{name}.txt.gz")

    def names(name: str) -> pd.Series:
        listed = pd.read_csv(source / f"{name}_number.txt.gz", sep="\t", header=None, encoding="cp1252")[1].str.strip()
        # Three diseases appear twice, and the published figures count them twice.
        return listed.mask(listed.str.lower().duplicated(), listed + " again")

    def save_similarity(entity: str, labels: pd.Series, similarity: np.ndarray) -> None:
        rows, columns = np.nonzero(np.triu(similarity, 1))
        table = {
            f"{entity}_a": labels.to_numpy()[rows],
            f"{entity}_b": labels.to_numpy()[columns],
            "weight": similarity[rows, columns],
        }
        pd.DataFrame(table).to_csv(folder / f"{entity}_similarity.tsv", sep="\t", index=False)

    folder.mkdir(parents=True, exist_ok=True)
    mirnas, diseases = names("miRNA"), names("disease")
    pairs = matrix("knowndiseasemirnainteraction").astype(int) - 1
    known = {"mirna": mirnas.to_numpy()[pairs[:, 0]], "disease": diseases.to_numpy()[pairs[:, 1]]}
    pd.DataFrame(known).to_csv(folder / "known.tsv", sep="\t", index=False)
    save_similarity("mirna", mirnas, matrix("miRNA_functional_similarity"))
    save_similarity(
        "disease", diseases, (matrix("disease_semantic_similarity_1") + matrix("disease_semantic_similarity_2")) / 2
    )


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
