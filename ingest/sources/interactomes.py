"""HuRI, and the supplements of Menche et al. 2015 and Cheng et al. 2019."""

import pandas as pd

from ingest.canonical import Tables
from ingest.layouts import Headed, Headless, Reading, one_per_item


def parse_interactions(rows: pd.DataFrame, _: Reading) -> Tables:
    return {"interactions": rows}


def parse_disease_genes(rows: pd.DataFrame, _: Reading) -> Tables:
    genes = (rows["omim"] + ";" + rows["gwas"]).str.strip(";")
    return {"gene_diseases": one_per_item(rows.assign(gene=genes), "gene", ";")}


LAYOUTS = [
    Headless(
        name="HuRI",
        file_name="huri",
        cells={"gene": r"ENSG\d+", "partner": r"ENSG\d+"},
        parse=parse_interactions,
    ),
    Headed(
        name="Cheng-interactome",
        columns={
            "gene": "protein_a|Protein_A_Entrez_ID",
            "partner": "protein_b|Protein_B_Entrez_ID",
            "kinds": "data_source(s)",
        },
        parse=parse_interactions,
    ),
    Headed(
        name="Menche-interactome",
        columns={"gene": "gene_ID_1", "partner": "gene_ID_2", "kinds": "data_source(s)"},
        parse=parse_interactions,
    ),
    Headed(
        name="Menche-disease-genes",
        columns={"disease": "disease", "omim": "OMIM_genes", "gwas": "GWAS_genes"},
        parse=parse_disease_genes,
    ),
]
