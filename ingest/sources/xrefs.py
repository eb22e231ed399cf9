"""Which cross-references of the disease ontologies are kept, and as what."""

import pandas as pd

_ICD9 = r"(?i)ICD9(?:CM)?(?:_\d+)?:"
_KEPT = r"(?i)(?:UMLS(?:_CUI)?|MESH|O?MIM|DOID|MONDO|ORDO|Orphanet|EFO):\w+"


def as_links(rows: pd.DataFrame, exact: pd.Series | bool) -> pd.DataFrame:
    """`rows` have `id` and `other`. Only an exact match may merge two ids."""
    icd9 = rows["other"].str.match(_ICD9)
    relation = pd.Series("related", rows.index).mask(pd.Series(exact, rows.index), "exact")
    links = rows.assign(
        relation=relation.mask(icd9, "icd9_mapped"), other=rows["other"].str.replace(_ICD9, "", regex=True)
    )
    return links[icd9 | rows["other"].str.fullmatch(_KEPT)]
