"""dbDEMC's columns, which are both loaded as a source and evaluated against."""

import pandas as pd

from mircore.tables.numbers import MISSING

COLUMNS = {"mirna": "miRNA_ID|miRNA", "disease": "CancerType", "design": "ExperimentalDesign|Design"}
OPTIONAL = {
    "current": "miRBaseID|miRBase_update|miRBase",
    "log_fc": "logFC",
    "direction": "Status|ExpressionStatus",
    "species": "Species",
    "experiment": "ExperimentID|Experiment|PubMed_ID",
}


def cancer_against_normal(rows: pd.DataFrame) -> pd.Series:
    return rows["design"].str.lower() == "cancer vs normal"


def current_names(rows: pd.DataFrame) -> pd.Series:
    return rows["current"].mask(rows["current"].str.lower().isin(MISSING), rows["mirna"])
