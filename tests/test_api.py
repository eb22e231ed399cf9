import json
import re
import subprocess
import sys

import pytest

import mirgraph
from mircore.options import Format
from mircore.tables.printing import render
from tests import world as invented
from tests.graphs import ROOT, environment

DISEASE, MIRNA = invented.disease(12), invented.mirna(4)


@pytest.fixture
def graph(workspace, address):
    with mirgraph.Graph(workspace.home, uri=address.uri, username=address.username, password=address.password) as graph:
        yield graph


def test_the_examples_in_the_docs(commands, address, monkeypatch, tmp_path):
    commands("ingest", "--starter")
    for name, value in environment(tmp_path, address).items():
        monkeypatch.setenv(name, value)
    made = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)), made)
    made["graph"].close()
    assert set(made["ranking"]["known"]) == {"no"}
    assert made["mine"]["specificity"].is_monotonic_decreasing
    assert len(made["stored"]) == 10
    assert "PTEN" in set(made["targets"]["gene"])


def test_methods_give_what_their_commands_print(graph, commands, world_files):
    assert len(graph.ingest(world_files)) == 7
    pairs = [
        (graph.rank(DISEASE, novel=True, top=5), ["rank", DISEASE, "--novel", "--top", 5]),
        (graph.diseases(MIRNA, sort="enrichment"), ["diseases", MIRNA, "--sort", "enrichment"]),
        (graph.resolve("OLD3", MIRNA), ["resolve", "OLD3", MIRNA]),
        (
            graph.evaluate.kfold(3, methods="map,targets").table,
            ["evaluate", "kfold", "--folds", 3, "--methods", "map,targets"],
        ),
        (graph.similar(DISEASE), ["similar", DISEASE]),
    ]
    for table, arguments in pairs:
        assert json.loads(render(table, Format.JSON)) == commands.rows(*arguments)


def test_the_other_methods(graph, world_files, tmp_path):
    graph.ingest(world_files)
    assert graph.scores(method="map").shape[0] == graph.rank_all(method="map")["disease"].nunique() == invented.DISEASES
    assert len(graph.rank(DISEASE, candidates=[MIRNA, invented.mirna(5)], write=True)) == 2
    assert graph.communities(mirgraph.Recipe(projection=["genes"]))["projection"].tolist() == ["genes"]
    assert DISEASE in graph.report(DISEASE, method="map").save(tmp_path / "page.html").read_text()
    graph.export(tmp_path / "graph.graphml")
    assert (tmp_path / "graph.graphml").read_text().count("<edge ") == len(graph.network().edges)
    assert graph.query("RETURN $text AS text", text="a'b")["text"][0] == "a'b"
    graph.ingest(remove="interactome")
    assert graph.query("MATCH ()-[r:INTERACTS_WITH]->() RETURN r").empty
    with pytest.raises(mirgraph.MirgraphError, match="not one of: score, specificity"):
        graph.rank(DISEASE, sort="best")


def test_the_command_starts_without_the_heavy_libraries():
    code = "import sys, mirgraph.cli; print({'numpy', 'pandas', 'neo4j', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT).stdout == "set()\n"
