"""Publishers' layouts, on invented rows."""

import pytest

from ingest.kinds import TableKind
from ingest.parsing import parse_paths
from mircore import model
from mircore.errors import InputError
from mircore.tables import documents
from tests.reading import build, pairs, parse, write

MIRNA_DAT = """ID   cel-let-7         standard; RNA; CEL; 99 BP.
XX
AC   MI0000001;
FT   miRNA           17..38
FT                   /accession="MIMAT0000001"
FT                   /product="cel-let-7-5p"
//
ID   hsa-mir-100       standard; RNA; HSA; 72 BP.
XX
AC   MI0000077;
XX
FT   miRNA           8..29
FT                   /accession="MIMAT0000076"
FT                   /product="hsa-miR-100-5p"
FT                   /evidence=experimental
FT   miRNA           46..66
FT                   /accession="MIMAT0004494"
FT                   /product="hsa-miR-100-3p"
//
"""
STRING = "protein1 protein2 combined_score\n" + "".join(
    f"{taxon}.ENSP0000000000{one} {taxon}.ENSP0000000000{other} {score}\n"
    for taxon, one, other, score in [(9606, 1, 2, 700), (9606, 2, 1, 700), (9606, 1, 3, 699), (10090, 1, 3, 900)]
)
STRING_INFO = "#string_protein_id\tpreferred_name\n" + "".join(f"9606.ENSP0000000000{n}\tGN{n}\n" for n in (1, 2, 3))


def test_mirtarbase_with_floats_and_repeats(tmp_path):
    rows = [
        "hsa-miR-1-3p,hsa,GN1,6541.0,hsa,Functional MTI,17179747.0",
        "hsa-miR-1-3p,hsa,GN1,6541.0,hsa,Functional MTI,17179747.0",
        "hsa-miR-1-3p,hsa,GN1,6541.0,hsa,Functional MTI (Weak),18000000.0",
        "hsa-miR-1-3p,hsa,GN2,2.0,hsa,Non-Functional MTI (Weak),1.0",
        "hsa-miR-1-3p,hsa,Gn3,3.0,mmu,Functional MTI,1.0",
    ]
    header = (
        "miRNA,Species (miRNA),Target Gene,Target Gene (Entrez ID),Species (Target Gene),Support Type,References (PMID)"
    )
    parsed = parse(write(tmp_path, "x.csv", "\r\n".join([header, *rows]), "utf-8-sig"))
    assert pairs(build(parsed), model.TARGETS, "end", "evidence", "pmids", "strong_pmids") == {
        ("hsa-miR-1-3p", "GN1", "NCBIGene:6541", "strong", (17179747, 18000000), (17179747,))
    }
    assert parsed.reading.skipped == {"repeats an earlier row": 1, "negative result": 1, "another species": 1}


def test_hmdd_4_with_viral_mirnas(tmp_path):
    text = (
        'code\tPMID\tmiRNA\tdisease\tdescription\nother\t1\thsa-mir-21\xa0\tLiver\xa0Cirrhosis\t"unclosed\n'
        "other\t2\tebv-mir-BART1\tLymphoma\ttext\nother\t3\tkshv-miR-K12-1\tLymphoma\ttext\n"
    )
    parsed = parse(write(tmp_path, "x.txt", text, "utf-8-sig"))
    built = build(parsed)
    assert parsed.source.name == "HMDD"
    assert pairs(built, model.HAIRPIN_DISEASES, "pmids") == {("hsa-mir-21", "Liver Cirrhosis", (1,))}
    assert built.problems["problem"].tolist() == ["another species"] * 2


def test_dbdemc_keeps_human_cancer_against_normal(tmp_path):
    text = (
        "miRNA_ID,miRBaseID,ExperimentID,CancerType,ExperimentalDesign,logFC,Species,Status\n"
        "hsa-miR-1,hsa-miR-1-3p,E1,lymphoma,cancer vs normal,2,Homo sapiens,UP\n"
        "hsa-miR-1,hsa-miR-1-3p,E2,lymphoma,cancer vs normal,-1,Homo sapiens,DOWN\n"
        "hsa-miR-2,NA,E3,lymphoma,metastasis,2,Homo sapiens,UP\n"
        "mmu-miR-3,NA,E4,lymphoma,cancer vs normal,2,Mus musculus,UP\n"
    )
    built = build(parse(write(tmp_path, "MiRExpAll", text)))
    assert pairs(built, model.EXPRESSION, "log_fc", "direction", "experiments") == {
        ("hsa-miR-1-3p", "lymphoma", 0.5, "mixed", 2)
    }
    assert not pairs(built, model.MIRNA_DISEASES)


def test_targetscan_in_bulk(tmp_path):
    text = (
        "Gene ID\tGene Symbol\tTranscript ID\tGene Tax ID\tmiRNA\tSite Type\tcontext++ score\n"
        "G.7\tGN1\tT.3\t9606\thsa-miR-1-3p\t3\t-0.4\nG.7\tGN1\tT.3\t9606\thsa-miR-1-3p\t1\t-0.1\n"
        "G.7\tGN2\tT.3\t9606\thsa-miR-1-3p.2\t-3\tNULL\nG.7\tGN1\tT.3\t10090\tmmu-miR-1a-3p\t3\t-0.4\n"
    )
    assert pairs(build(parse(write(tmp_path, "x.txt", text))), model.TARGETS, "source", "evidence", "score") == {
        ("hsa-miR-1-3p", "GN1", "TargetScan", "predicted", 0.4),
        ("hsa-miR-1-3p", "GN2", "TargetScan", "predicted", None),
    }


def test_mirdb_in_bulk_names_genes_by_transcript(tmp_path):
    write(tmp_path, "hgnc.txt", "hgnc_id\tsymbol\tname\tentrez_id\trefseq_accession\nHGNC:1\tGN1\tone\t1\tNM_000546\n")
    write(tmp_path, "mirdb.txt", "cfa-miR-1\tNM_000001\t60.5\nhsa-miR-1-3p\tNM_000546\t88.5\n")
    assert pairs(build(*parse_paths([tmp_path])), model.TARGETS, "source", "evidence", "score") == {
        ("hsa-miR-1-3p", "GN1", "miRDB", "predicted", 88.5)
    }


def test_web_exports_for_different_queries_do_not_replace_each_other(tmp_path):
    header = "mirnaid,genesymbol,bindingp\n"
    write(tmp_path, "a.csv", header + "hsa-miR-1-3p,GN1,1\nhsa-miR-1-3p,GN2,1\n")
    write(tmp_path, "b.csv", header + "hsa-miR-1-3p,GN1,1\nhsa-miR-2-3p,GN1,1\n")
    assert [each.source.name for each in parse_paths([tmp_path])] == ["miRWalk-mir-1-3p", "miRWalk-GN1"]


def test_string_has_a_cut_off_and_needs_its_info_file(tmp_path):
    links, info = write(tmp_path, "links.txt", STRING), parse(write(tmp_path, "info.txt", STRING_INFO))
    assert pairs(build(parse(links), info), model.INTERACTIONS, "score") == {("GN1", "GN2", 700)}
    assert len(pairs(build(parse(links, min_score=400), info), model.INTERACTIONS)) == 2
    assert len(parse(links).source.tables["interactions"]) == 2  # only the kept rows stay in memory
    assert build(parse(links)).problems["problem"].str.contains("protein.info").tolist() == [True, True]


def test_strings_web_export(tmp_path):
    text = "#node1\tnode2\tnode1_string_id\tcombined_score\nGN1\tGN2\t9606.ENSP1\t0.45\nGn1\tGn3\t10090.ENSMUSP1\t0.9\n"
    assert pairs(build(parse(write(tmp_path, "x.tsv", text))), model.INTERACTIONS, "score") == {("GN1", "GN2", 0.45)}


def test_mirna_dat(tmp_path):
    parsed = parse(write(tmp_path, "miRNA.dat", MIRNA_DAT))
    assert pairs(build(parsed), model.PRODUCTS, "start", "end") == {
        ("hsa-mir-100", "hsa-miR-100-5p", "miRBase:MI0000077", "miRBase:MIMAT0000076"),
        ("hsa-mir-100", "hsa-miR-100-3p", "miRBase:MI0000077", "miRBase:MIMAT0004494"),
    }
    assert parsed.reading.skipped == {"another species": 1}
    with pytest.raises(InputError, match="truncated"):
        parse(write(tmp_path, "miRNA.dat", MIRNA_DAT[:-50]))


def test_without_aliases_an_old_name_is_never_given_one_arm(tmp_path):
    write(tmp_path, "miRNA.dat", MIRNA_DAT)
    write(tmp_path, "known.csv", "mirna,disease\nhsa-miR-100,asthma\n")
    write(tmp_path, "targets.csv", "mirna,gene\nhsa-miR-100,GN1\n")
    built = build(*parse_paths([tmp_path]))
    assert pairs(built, model.HAIRPIN_DISEASES) == {("hsa-mir-100", "asthma")}
    assert built.problems[["source", "candidates"]].to_numpy().tolist() == [
        ["targets", "hsa-miR-100-3p; hsa-miR-100-5p"]
    ]


def test_an_ontology_merges_only_its_exact_matches(tmp_path, monkeypatch):
    path = write(
        tmp_path,
        "x.obo",
        "format-version: 1.2\n\n[Term]\nid: MONDO:0000001\nname: one\n"
        'synonym: "the \\"first\\"" EXACT ABBREVIATION [http://a b|c, ] {source="x"}\nsynonym: "wider" BROAD []\n'
        'xref: UMLS:C0000001 {source="MEDGEN:1", source="MONDO:equivalentTo"}\nxref: MESH:D000001 {source="x"}\n\n'
        "[Term]\nid: MONDO:0000002\nname: obsolete two\nis_obsolete: true\n",
    )
    [node] = build(parse(path)).tables[model.DISEASES].to_pylist()
    assert (node["xrefs"], node["other_synonyms"]) == (["MONDO:0000001", "UMLS:C0000001"], ['the "first"'])
    monkeypatch.setattr(documents, "MOST_WHOLE_BYTES", 100)
    with pytest.raises(InputError, match="limit of 100 bytes"):
        parse(path)


def test_huri_is_told_from_a_labs_table_by_its_file_name(tmp_path):
    text = "ENSG00000000005\tENSG00000061656\n"
    assert parse(write(tmp_path, "HuRI (1).tsv", text)).source.name == "HuRI"
    assert parse(write(tmp_path, "screen.tsv", text)).source.name == "screen"


def test_as_cannot_turn_a_publishers_file_into_another_kind(tmp_path):
    with pytest.raises(InputError, match="Leave out --as"):
        parse(write(tmp_path, "links.txt", STRING), kind=TableKind.TARGETS)
