"""dbDEMC: miRNAs differentially expressed in cancer. Expression is never a training label."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading
from mircore.tables.dbdemc import COLUMNS, OPTIONAL, cancer_against_normal, current_names
from mircore.tables.numbers import numbers

_TERMS = "academic use only"


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.human(rows, "species")
    rows = reading.skip(rows, ~cancer_against_normal(rows), "not cancer against normal")
    measured = rows.assign(
        mirna=current_names(rows),
        log_fc=numbers(rows, "log_fc", reading.file),
        direction=rows["direction"].str.lower(),
    )
    return {"expression": measured}


def name(tables: Tables) -> str:
    return "dbDEMC" if tables["expression"]["log_fc"].notna().any() else "dbDEMC-low-throughput"


LAYOUTS = [Headed(name=name, terms=_TERMS, columns=COLUMNS, optional=OPTIONAL, parse=parse)]
