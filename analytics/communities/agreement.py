"""How well communities agree with ICD-9 classes."""

import math

import numpy as np
import pandas as pd


def counted_cases(diseases: pd.DataFrame) -> pd.DataFrame:
    """A row for each gene set with a class that counts: the commonest among its diseases, else the first."""
    coded = diseases[diseases["counted"]]
    votes = coded.groupby(["gene_set", "icd9_code"])["id"].transform("size").to_numpy()
    return coded.iloc[np.argsort(-votes, kind="stable")].drop_duplicates("gene_set").sort_index()


def adjusted_information(cases: pd.DataFrame) -> float:
    """0 by chance and 1 for the same partition. Undefined without two classes, one of them seen twice."""
    from sklearn.metrics import adjusted_mutual_info_score  # slow to import, and the report needs none of it

    if not 1 < cases["icd9_code"].nunique() < len(cases):
        return math.nan
    return float(adjusted_mutual_info_score(pd.factorize(cases["icd9_code"])[0], cases["community"].to_numpy()))


def agreement(diseases: pd.DataFrame, shuffles: int, seed: int) -> dict[str, float]:
    from sklearn.metrics import mutual_info_score

    cases = counted_cases(diseases)
    classes, communities = pd.factorize(cases["icd9_code"])[0], cases["community"].to_numpy()

    def bits(labels: np.ndarray) -> float:
        return mutual_info_score(labels, communities) / math.log(2) if len(cases) > 1 else math.nan

    random = np.random.default_rng(seed)
    null = np.array([bits(random.permutation(classes)) for _ in range(shuffles)])
    one_gene = cases["genes"] == 1
    return {
        "mi_bits": bits(classes),
        "mi_null": null.mean(),
        "ami": adjusted_information(cases),
        "mi_null_sd": null.std(ddof=1),
        "coded": int(diseases["counted"].sum()),
        "gene_sets": len(cases),
        "one_gene": int(one_gene.sum()),
        "ami_one_gene": adjusted_information(cases[one_gene]),
        "ami_more_genes": adjusted_information(cases[~one_gene]),
    }
