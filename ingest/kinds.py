"""The values of `--as`."""

from enum import StrEnum


class TableKind(StrEnum):
    TARGETS = "targets"
    PREDICTED_TARGETS = "predicted-targets"
    INTERACTIONS = "interactions"
    GENE_DISEASES = "gene-diseases"
    MIRNA_DISEASES = "mirna-diseases"
    EXPRESSION = "expression"
    MIRNA_SIMILARITY = "mirna-similarity"
    DISEASE_SIMILARITY = "disease-similarity"
    LNCRNA_DISEASES = "lncrna-diseases"
    MIRNA_LNCRNAS = "mirna-lncrnas"

    @property
    def table(self) -> str:
        return self.removeprefix("predicted-").replace("-", "_")
