"""What a lab's column heading says its column holds."""

import re

_ROLES = {
    "lncrna": r"lnc ?rnas?|linc ?rnas?",
    "pmid": r"pmids?|pubmed",
    "species": r"species|organism|taxon|taxid",
    "evidence": r"evidence|support type",
    "weight": r"weights?|similarity",
    "score": r"scores?|confidence|values?",
    "gene": r"genes?|symbols?|entrez|ensembl|hgnc|proteins?|interactors?|mrnas?|bait|prey",
    "mirna": r"mi ?rnas?|micro ?rnas?|mirs?|mirbase\d*|mature|precursors?|hairpins?",
    "disease": r"diseases?|phenotypes?|disorders?|traits?|conditions?|diagnosis|indications?|cancers?|omim|mesh",
    "name": r"sources?|targets?|from|to|nodes?|names?|ids?|seeds?|accessions?|identifiers?|partners?",
}
_FILLERS = (
    r"[abx]|\d|of|my|our|list|official|approved|ncbi|human|candidates?"
    r"|first|second|edge|external|row|validated|predicted|type"
)
_LONGEST = 60
LOG_FOLD_CHANGE = "log2FoldChange|logFC|log2FC|avg_log2FC|avg_logFC|LFC|log2 ratio|log fold change"
_MEASURES = {
    "log_fc": LOG_FOLD_CHANGE,
    "adjusted_p": "padj|FDR|adj.P.Val|PAdjusted|p_val_adj|qvalue|qval|adjPvalue|adjusted p-value|adj p|FDR p-value",
    "amount": "weight|weights|TPM|nTPM|FPKM|RPKM|RPM|CPM|count|counts|expression",
}
# Real names that are made of heading words: the miRNA miR-1 and the genes ID1 to ID4.
_NAMES_ALIKE = re.compile(r"(?i)(?!mirna[_ ]?[12]$)(micro|mi)r(na)?[-_ ]?\d+|(id|mesh)\d( id\d)*")


def heading(text: str) -> str:
    """
    >>> heading("# Target Gene (Entrez ID)")
    'targetgeneentrezid'
    """
    return re.sub(r"[\W_]", "", text).casefold()


def measure_of(cell: str) -> str | None:
    """
    >>> measure_of("adj.P.Val"), measure_of("log2FoldChange"), measure_of("P.Value")
    ('adjusted_p', 'log_fc', None)
    """
    return next((name for name, text in _MEASURES.items() if heading(cell) in map(heading, text.split("|"))), None)


def role_of(cell: str) -> str | None:
    """None unless every word is one that headings use, so that data is not taken for a heading.

    >>> [role_of(cell) for cell in ("Gene Symbol", "miRNA_ID", "protein1", "Alzheimer disease", "ID1")]
    ['gene', 'mirna', 'gene', None, None]
    """
    if len(cell) > _LONGEST or _NAMES_ALIKE.fullmatch(cell):
        return None
    spaced = re.sub(r"(?<=[a-z])(?=I[dD]\b|Name|Symbol|[AB]$|\d$)", " ", cell)
    words = " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
    known = "|".join([*_ROLES.values(), _FILLERS])
    if not re.fullmatch(rf"(?:(?:{known})(?: |$|(?=id|name|symbol|\d)))+", words):
        return None
    return next((role for role, word in _ROLES.items() if re.search(rf"\b(?:{word})", words)), None)
