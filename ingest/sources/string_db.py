"""STRING: scored protein links, and the info file that names their proteins."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import OTHER_SPECIES, Headed, Reading

HIGH_CONFIDENCE = 700


def parse_links(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, ~rows["gene"].str.startswith("9606."), OTHER_SPECIES)
    return {"interactions": reading.scored(rows, default_cutoff=HIGH_CONFIDENCE)}


def parse_info(rows: pd.DataFrame, reading: Reading) -> Tables:
    return {"proteins": reading.skip(rows, ~rows["id"].str.startswith("9606."), OTHER_SPECIES)}


LAYOUTS = [
    Headed(
        name="STRING",
        columns={"gene": "protein1", "partner": "protein2", "score": "combined_score"},
        parse=parse_links,
    ),
    Headed(
        name="STRING-info",
        columns={"id": "string_protein_id|protein_external_id", "gene": "preferred_name"},
        parse=parse_info,
    ),
]
