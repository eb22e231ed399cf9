"""A user's own table that says what names mean: columns kind, name, means."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading
from mircore.errors import InputError

_KINDS = ["gene", "mirna", "disease"]


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = rows.assign(kind=rows["kind"].str.lower())
    for wrong in rows[~rows["kind"].isin(_KINDS)].itertuples():
        raise InputError(f"{reading.file}, row {wrong.row}: kind {wrong.kind!r} is not gene, mirna or disease.")
    return {"overrides": rows}


LAYOUTS = [Headed(name=None, columns={"kind": "kind", "name": "name", "means": "means"}, parse=parse)]
