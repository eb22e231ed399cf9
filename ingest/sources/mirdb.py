"""miRDB: predicted targets, as a web export or in bulk, where genes are RefSeq transcripts."""

from ingest.layouts import Headed, Headless
from ingest.sources.predicted import export_name, parse_predicted

LAYOUTS = [
    Headed(
        name=export_name("miRDB"),
        columns={"mirna": "miRNA Name", "gene": "Gene Symbol", "score": "Target Score"},
        parse=parse_predicted,
    ),
    Headless(
        name="miRDB",
        cells={"mirna": r"\w+-(mir|let)-.+", "gene": r"[NX][MR]_\d+", "score": r"[\d.,]+"},
        parse=parse_predicted,
    ),
]
