"""What a lab's column heading says its column holds."""

import re

_ROLES = {
    "lncrna": r"lnc ?rnas?|linc ?rnas?",
    "pmid": r"pmids?|pubmed",
    "weight": r"weights?|similarity",
    "score": r"scores?|confidence|values?",
    "gene": r"genes?|symbols?|entrez|ensembl|hgnc|proteins?|interactors?|mrnas?",
    "mirna": r"mi ?rnas?|micro ?rnas?|mirs?|mirbase\d*|mature|precursors?|hairpins?",
    "disease": r"diseases?|phenotypes?|disorders?|traits?|conditions?|diagnosis|indications?|omim|mesh",
    "name": r"sources?|targets?|from|to|nodes?|names?|ids?|seeds?|accessions?|identifiers?|partners?",
}
_FILLERS = r"[abx]|\d|of|my|our|list|official|approved|ncbi|human|candidates?|first|second|edge"


def role_of(cell: str) -> str | None:
    """None unless every word is one that headings use, so that data is not taken for a heading.

    >>> [role_of(cell) for cell in ("Gene Symbol", "miRNA_ID", "protein1", "Alzheimer disease", "miR-1")]
    ['gene', 'mirna', 'gene', None, None]
    """
    if re.fullmatch(r"(?i)(micro|mi)r(na)?[-_]?\d+", cell) and not re.fullmatch(r"(?i)mirna[_ ]?[12]", cell):
        return None
    spaced = re.sub(r"(?<=[a-z])(?=I[dD]\b|Name|Symbol|[AB]$|\d$)", " ", cell)
    words = " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
    known = "|".join([*_ROLES.values(), _FILLERS])
    if not re.fullmatch(rf"(?:(?:{known})(?: |$|(?=id|name|symbol|\d)))+", words):
        return None
    return next((role for role, word in _ROLES.items() if re.search(rf"\b(?:{word})", words)), None)
