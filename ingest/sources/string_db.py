"""STRING: scored protein links, and the info file that names their proteins."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading
from mircore.names.match import OTHER_SPECIES

HIGH_CONFIDENCE = 700


def parse_links(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.scored(rows, default_cutoff=HIGH_CONFIDENCE)
    return {"interactions": _human(rows, "gene", reading)}


def parse_export(rows: pd.DataFrame, reading: Reading) -> Tables:
    """The site has applied the user's own cut-off, and scores from 0 to 1."""
    return {"interactions": reading.scored(_human(rows, "id", reading))}


def parse_info(rows: pd.DataFrame, reading: Reading) -> Tables:
    return {"proteins": _human(rows, "id", reading)}


def _human(rows: pd.DataFrame, column: str, reading: Reading) -> pd.DataFrame:
    has_taxon = rows[column].str.match(r"\d+\.[^\d]")
    return reading.skip(rows, has_taxon & ~rows[column].str.startswith("9606."), OTHER_SPECIES)


LAYOUTS = [
    Headed(
        name="STRING",
        columns={"gene": "protein1", "partner": "protein2", "score": "combined_score"},
        parse=parse_links,
    ),
    Headed(
        name=None,
        columns={"gene": "node1", "partner": "node2", "id": "node1_string_id", "score": "combined_score"},
        parse=parse_export,
    ),
    Headed(
        name="STRING-info",
        columns={"id": "string_protein_id|protein_external_id", "gene": "preferred_name"},
        parse=parse_info,
    ),
]
