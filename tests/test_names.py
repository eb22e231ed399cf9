"""The resolvers, on invented naming files."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.parsing import parse_paths
from mircore import model
from mircore.names.diseases import DiseaseNames, disease_id, label_key
from mircore.names.genes import GeneNames
from mircore.names.mirnas import Level, MirnaNames, mirna_key
from tests import world as invented
from tests.reading import build, pairs, parse, write

padding = st.text(" \xa0\t", max_size=2)
casing = st.sampled_from([str, str.upper, str.lower, str.title])
words = st.lists(st.text(string.ascii_lowercase, min_size=4, max_size=9), min_size=1, max_size=4)


@pytest.fixture(scope="module")
def tables(world_files):
    return build(*parse_paths([world_files])).tables


@pytest.fixture(scope="module")
def genes(tables):
    return GeneNames(tables[model.GENES])


@pytest.fixture(scope="module")
def mirnas(tables):
    return MirnaNames(tables[model.MIRNAS], tables[model.HAIRPINS])


@pytest.fixture(scope="module")
def diseases(tables):
    return DiseaseNames(tables[model.DISEASES])


def meaning(resolver, typed, *options):
    return resolver.resolve([typed], *options)[typed]


@given(
    st.integers(0, invented.GENES - 1),
    st.sampled_from(["GN{}", "OLD{}", "ALS{}", "HGNC:{}", "{1}", "{1}.0", "NCBIGene:{1}"]),
    casing,
    padding,
)
def test_every_spelling_of_a_gene_means_that_gene(genes, number, form, case, pad):
    assert meaning(genes, pad + case(form.format(number, 1000 + number)) + pad).ids == (f"NCBIGene:{1000 + number}",)


@given(
    st.integers(0, invented.HAIRPINS - 1),
    st.sampled_from(["5p", "3p"]),
    st.sampled_from(["hsa-miR-{}-{}", "miR-{}-{}", "hsa-miR{}-{}", "hsa.miR.{}.{}", "miR\u2013{}\u2013{}"]),
    casing,
    padding,
    st.sampled_from(Level),
)
def test_every_spelling_of_a_mirna_means_that_mirna(mirnas, number, arm, form, case, pad, level):
    assert meaning(mirnas, pad + case(form.format(100 + number, arm)) + pad, level).names == (
        invented.mirna(number, arm),
    )


@given(
    st.integers(100, 159),
    st.sampled_from(["mmu", "rno", "ebv", "hsv1", "kshv"]),
    st.sampled_from(["-miR-{}-5p", "-mir-{}", "_miR_{}", "-miR-{}-5p/101-5p"]),
    casing,
    st.sampled_from(Level),
)
def test_another_species_is_never_human(mirnas, number, species, form, case, level):
    match = meaning(mirnas, case(species + form.format(number)), level)
    assert (match.ids, match.how) == ((), "another species")


@given(
    st.integers(0, invented.DISEASES - 1),
    st.sampled_from(["invented disease {}", "Diseases, Invented, {}", "invented's disease {}", "DOID:{1}", "doid_{1}"]),
    casing,
    padding,
)
def test_every_spelling_of_a_disease_means_that_disease(diseases, number, form, case, pad):
    assert meaning(diseases, pad + case(form.format(number, 9000 + number)) + pad).ids == (invented.disease_id(number),)


@given(words, st.randoms())
def test_word_order_is_ignored_but_numbers_are_not(name, random):
    assert label_key(" ".join(name)) == label_key(", ".join(random.sample(name, len(name))))
    assert label_key(" ".join([*name, "1"])) != label_key(" ".join([*name, "2"]))


@given(st.text(max_size=20))
def test_any_text_gets_a_match_or_a_problem(genes, mirnas, diseases, text):
    for resolver in (genes, mirnas, diseases):
        match = meaning(resolver, text)
        assert len(match.ids) == len(match.names)
        assert match.ids or match.how in ("unmatched", "ambiguous", "another species")


@given(st.from_regex(r"(hsa-|mmu-)?(miR|let)-?[0-9]{1,3}[a-c]?(-[35]p|\*)?|MIM[0-9]{6}|umls:C[0-9]{7}", fullmatch=True))
def test_a_key_is_its_own_key(name):
    key = disease_id if disease_id(name) else mirna_key
    assert key(key(name)) == key(name)


def test_an_approved_symbol_beats_an_alias_and_a_shared_alias_is_ambiguous(tmp_path):
    text = "hgnc_id\tsymbol\tname\talias_symbol\tentrez_id\nHGNC:1\tAAA\ta\tBBB|CCC\t1\nHGNC:2\tBBB\tb\tCCC\t2\n"
    genes = GeneNames(build(parse(write(tmp_path, "hgnc.txt", text))).tables[model.GENES])
    assert meaning(genes, "bbb").ids == ("NCBIGene:2",)
    assert meaning(genes, "CCC").problem == "ambiguous: could be AAA (NCBIGene:1), BBB (NCBIGene:2)"


@pytest.mark.parametrize("with_naming_files", [True, False])
def test_overrides_say_what_a_name_means(tmp_path, world_files, with_naming_files):
    naming = [world_files / name for name in ("hgnc.txt", "hsa.gff3", "doid.obo")] if with_naming_files else []
    write(tmp_path, "targets.csv", "mirna,gene\nmiR-100-5p,clone7\nprobe-9,GN2\nmiR-101-5p,ALS3\n")
    write(tmp_path, "genes.csv", "gene,disease\nGN2,our syndrome\n")
    overrides = "gene,clone7,GN1\ngene,ALS3,GN4\nmirna,probe-9,miR-102-3p\ndisease,Our syndrome,invented disease 1\n"
    write(tmp_path, "overrides.csv", "kind,name,means\n" + overrides)
    built = build(*parse_paths([tmp_path, *naming]))
    assert pairs(built, model.TARGETS) == {
        ("hsa-miR-100-5p", "GN1"),
        ("hsa-miR-102-3p", "GN2"),
        ("hsa-miR-101-5p", "GN4"),
    }
    assert pairs(built, model.GENE_DISEASES) == {("GN2", "invented disease 1")}
    assert built.problems.empty


def test_an_override_that_means_nothing_is_reported(tmp_path, world_files):
    path = write(tmp_path, "overrides.csv", "kind,name,means\ngene,clone7,NOSUCH\n")
    built = build(parse(path), parse(world_files / "hgnc.txt"))
    assert built.problems[["source", "row", "name"]].to_numpy().tolist() == [["overrides", 2, "NOSUCH"]]
