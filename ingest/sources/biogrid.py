"""BioGRID tab3: physical interactions."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.human(rows, "species", "partner_species")
    rows = reading.skip(rows, rows["type"].str.lower() != "physical", "genetic, not physical")
    return {"interactions": rows.replace("-", "")}


LAYOUTS = [
    Headed(
        name="BioGRID",
        columns={
            "gene": "Entrez Gene Interactor A",
            "partner": "Entrez Gene Interactor B",
            "symbol": "Official Symbol Interactor A",
            "partner_symbol": "Official Symbol Interactor B",
            "type": "Experimental System Type",
            "species": "Organism ID Interactor A|Organism Interactor A",
            "partner_species": "Organism ID Interactor B|Organism Interactor B",
        },
        parse=parse,
    )
]
