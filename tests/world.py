"""A small invented world in the publishers' layouts, with structure for the methods to find.

There are four modules. Module k has the miRNAs, genes and diseases whose number is k modulo 4, and its
diseases lie in one ICD-9 chapter. Low-numbered miRNAs are hubs.
"""

import numpy as np

MODULES, HAIRPINS, GENES, DISEASES = 4, 60, 400, 48
ICD9_CATEGORIES = [("150", "174"), ("331", "345"), ("401", "428"), ("250", "272")]
FIRST_PMID, LAST_PMID = 20_000_000, 30_000_000


def mirna(number, arm="5p"):
    return f"hsa-miR-{100 + number}-{arm}"


def gene(number):
    return f"GN{number}"


def disease(number):
    return f"invented disease {number}"


def disease_id(number):
    return f"DOID:{9000 + number}"


def _table(path, header, rows, separator="\t"):
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in [header, *rows]), encoding="utf-8")


def write_world(folder, seed=0):
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(seed)

    def draw(total, module, count, skew=0.0):
        chance = np.where(np.arange(total) % MODULES == module % MODULES, 12.0, 1.0) / (1 + np.arange(total)) ** skew
        return sorted(random.choice(total, count, replace=False, p=chance / chance.sum()).tolist())

    def pmid():
        return int(random.integers(FIRST_PMID, LAST_PMID))

    gff = []
    for number in range(HAIRPINS):
        place, hairpin = (f"chr{1 + number % 5}", "."), f"MI{number + 1:07}"
        span = (1000 * number + 1, 1000 * number + 80, ".", "+", ".")
        gff.append(
            (
                *place,
                "miRNA_primary_transcript",
                *span,
                f"ID={hairpin};Alias={hairpin};Name=hsa-mir-{100 + number}",
            )
        )
        for side, arm in enumerate(("5p", "3p")):
            accession = f"MIMAT{2 * number + side + 1:07}"
            gff.append(
                (
                    *place,
                    "miRNA",
                    *span,
                    f"ID={accession};Alias={accession};Name={mirna(number, arm)};Derives_from={hairpin}",
                )
            )
    _table(folder / "hsa.gff3", ["##gff-version 3"], gff)
    _table(
        folder / "hgnc.txt",
        ["hgnc_id", "symbol", "name", "locus_type", "alias_symbol", "prev_symbol", "entrez_id"],
        [
            (f"HGNC:{n}", gene(n), f"gene {n}", "gene with protein product", f"ALS{n}", f"OLD{n}", 1000 + n)
            for n in range(GENES)
        ],
    )
    _table(
        folder / "hsa_MTI.csv",
        ["miRNA", "Target Gene", "Target Gene (Entrez ID)", "Support Type", "References (PMID)"],
        [
            (
                mirna(number, arm),
                gene(target),
                1000 + target,
                "Functional MTI" + " (Weak)" * (random.random() > 0.3),
                pmid(),
            )
            for number in range(HAIRPINS)
            for arm, count in (("5p", 8 + 120 // (number + 2)), ("3p", 3))
            for target in draw(GENES, number, count)
        ],
        ",",
    )
    _table(
        folder / "interactome.tsv",
        ["gene_a", "gene_b"],
        [(gene(n), gene(other)) for n in range(GENES) for other in draw(GENES, n, 2) if other != n],
    )
    _table(
        folder / "disease_genes.tsv",
        ["gene", "disease"],
        [(gene(n), disease_id(number)) for number in range(DISEASES) for n in draw(GENES, number, 1 + number % 13)],
    )
    _table(
        folder / "hmdd.txt",
        ["category", "mir", "disease", "pmid", "description"],
        [
            (
                random.choice(["tissue_expression_up", "circulation_biomarker_diagnosis_down", "other"]),
                f"hsa-mir-{100 + n}",
                disease(number),
                pmid(),
                "invented",
            )
            for number in range(DISEASES - 4)
            for n in draw(HAIRPINS, number, 14, skew=0.5)
        ],
    )
    terms = [f"id: DOID:{8000 + module}\nname: invented group {module}" for module in range(MODULES)]
    terms += [
        f"id: {disease_id(n)}\nname: {disease(n)}\nxref: "
        f"ICD9CM:{ICD9_CATEGORIES[n % MODULES][n // MODULES % 2]}\nis_a: DOID:{8000 + n % MODULES}"
        for n in range(DISEASES)
    ]
    (folder / "doid.obo").write_text("format-version: 1.2\n" + "".join(f"\n[Term]\n{term}\n" for term in terms))
    return folder
