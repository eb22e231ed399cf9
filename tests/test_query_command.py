import pytest

from cypher.library import PARAMETERS, library
from mircore.errors import InputError, MissingDataError
from mirgraph.queries import query
from mirgraph.query_command import read_parameters
from tests import world as invented
from tests.graphs import dump


def test_a_query_on_results_not_yet_stored_names_the_command(world):
    given = {name: each.example for name, each in PARAMETERS.items()}
    given |= {"disease": invented.disease(5), "mirna": invented.mirna(1)}
    for each in library().values():
        if each.needs:
            command = {"predictions": "rank", "communities": "communities"}[each.needs]
            with pytest.raises(MissingDataError, match=f"Run: mirgraph {command} .*--write"):
                query(world, each.name, {name: given[name] for name in each.parameters})


def test_cypher_writes_only_when_asked(workspace):
    query(workspace, "CREATE (:Note {text: $text})", {"text": "mine"}, write=True)
    before = dump(workspace.database)
    for cypher in (
        "MATCH (n) DETACH DELETE n",
        "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
        "CREATE INDEX FOR (n:Note) ON (n.text)",
    ):
        with pytest.raises(InputError, match="--write"):
            query(workspace, cypher)
    assert dump(workspace.database) == before
    assert query(workspace, "MATCH (n:Note) RETURN n")["n"].tolist() == [{"labels": ["Note"], "text": "mine"}]


def test_parameters_are_json_for_cypher_and_text_for_the_library():
    assert read_parameters("RETURN $a, $b", ["a=[1, 2]", "b=x=y"]) == {"a": [1, 2], "b": "x=y"}
    assert read_parameters("disease_genes", ["disease=114480.0"]) == {"disease": "114480.0"}


def test_the_command_lists_and_runs_the_library(world, commands):
    assert [row["name"] for row in commands.rows("query", "--list")] == list(library())
    rows = commands.rows("query", "disease_genes", "--param", "disease=Invented Disease 5", "-p", "top=4")
    assert [list(row) for row in rows] == [["gene", "score", "mirnas", "sources"]] * 4
