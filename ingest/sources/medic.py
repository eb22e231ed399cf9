"""CTD's MEDIC vocabulary: MeSH and OMIM terms, with synonyms and parents."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading, one_per_item


def parse(rows: pd.DataFrame, _: Reading) -> Tables:
    links = pd.concat(
        one_per_item(rows.assign(other=rows[relation], relation=relation), "other", r"\|")
        for relation in ("parent", "related")
    )
    rows = rows[rows["id"].str.upper() != "MESH:C"]  # the root of the tree
    return {"disease_terms": rows, "disease_links": links[~links["other"].isin(["", "MESH:C"])]}


LAYOUTS = [
    Headed(
        name="MEDIC",
        terms="non-commercial use only",
        columns={"id": "DiseaseID", "label": "DiseaseName", "related": "AltDiseaseIDs", "parent": "ParentIDs",
                 "synonyms": "Synonyms"},
        parse=parse,
    )
]  # fmt: skip
