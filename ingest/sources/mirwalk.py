"""miRWalk: predicted binding sites."""

from ingest.layouts import Headed
from ingest.sources.predicted import export_name, parse_predicted

LAYOUTS = [
    Headed(
        name=export_name("miRWalk"),
        columns={"mirna": "mirnaid|miRNA", "gene": "genesymbol", "score": "bindingp|binding_probability"},
        parse=parse_predicted,
    )
]
