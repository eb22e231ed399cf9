"""Mondo's mapping tables (SSSOM), and the Disease Ontology's report of its cross-references."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Reading
from ingest.sources.xrefs import as_links


def parse(rows: pd.DataFrame, reading: Reading) -> Tables:
    rows = reading.skip(rows, rows["modifier"].str.lower() == "not", "negative result")
    rows = reading.skip(rows, rows["label"].str.startswith("obsolete "), "obsolete term")
    links = as_links(rows, rows["predicate"].str.lower() == "skos:exactmatch")
    reading.skip(rows, ~rows["row"].isin(links["row"]), "a vocabulary that mirgraph does not use")
    objects = links.assign(id=links["other"], label=links["other_label"])[links["relation"] == "exact"]
    terms = pd.concat([rows, objects]).drop_duplicates(["id", "label"])
    return {"disease_links": links, "disease_terms": terms[terms["label"] != ""]}


def name(tables: Tables) -> str:
    links = tables["disease_links"]
    prefixes = links["other"].str.replace(":.*", "", regex=True).mask(links["relation"] == "icd9_mapped", "ICD9")
    subject = links["id"].iloc[0].split(":")[0].capitalize()
    return f"{subject}-{prefixes.iloc[0].upper() if prefixes.nunique() == 1 else 'mappings'}"


def parse_report(rows: pd.DataFrame, reading: Reading) -> Tables:
    return parse(rows.assign(modifier="", predicate="", other_label=""), reading)


LAYOUTS = [
    Headed(
        name=name,
        columns={"id": "subject_id", "predicate": "predicate_id", "other": "object_id"},
        optional={"label": "subject_label", "other_label": "object_label", "modifier": "predicate_modifier"},
        parse=parse,
    ),
    Headed(name="DO-xrefs", columns={"id": "id", "label": "label", "other": "xref"}, parse=parse_report),
]
