import json
import math
from xml.etree import ElementTree

import igraph
import numpy as np
import pandas as pd
import pytest

from mircore.errors import InputError
from mircore.tables.graphml import write_graphml

SPACE = {"": "http://graphml.graphdrawing.org/xmlns"}
HOSTILE = ['<b a="1">&amp;</b>', "]]> 'Sjögren' 病", " two\r\nlines\t", "=1+1"]
NO_EDGES = pd.DataFrame({"start": [], "end": []})


def read(path, tag):
    root = ElementTree.parse(path).getroot()
    keys = {key.get("id"): (key.get("attr.name"), key.get("attr.type")) for key in root.findall("key", SPACE)}
    return [
        item.attrib | {keys[data.get("key")]: data.text or "" for data in item}
        for item in root.findall(f"graph/{tag}", SPACE)
    ]


def test_hostile_text_survives_as_ids_values_and_attribute_names(tmp_path):
    nodes = pd.DataFrame({"id": HOSTILE, HOSTILE[0]: HOSTILE})
    write_graphml(tmp_path / "g", nodes, pd.DataFrame({"start": HOSTILE[:2], "end": HOSTILE[2:]}))
    assert read(tmp_path / "g", "node") == [{"id": text, (HOSTILE[0], "string"): text} for text in HOSTILE]
    assert read(tmp_path / "g", "edge") == [{"source": HOSTILE[n], "target": HOSTILE[n + 2]} for n in (0, 1)]


def test_characters_that_xml_cannot_hold_are_spelt_out(tmp_path):
    write_graphml(tmp_path / "g", pd.DataFrame({"id": ["a"], "name": ["x\x1by\x00"]}), NO_EDGES)
    assert read(tmp_path / "g", "node")[0]["name", "string"] == r"x\x1by\x00"


def test_types_lists_and_missing_values(tmp_path):
    nodes = pd.DataFrame({
        "id": ["a", "b"],
        "count": pd.array([2**60 + 1, None], "Int64"),
        "score": [-math.inf, np.nan],
        "flag": [False, None],
        "text": ["", None],
        "names": [["x; y", 'z"'], None],
        "pmids": [np.array([1, 2]), np.array([], int)],
    })  # fmt: skip
    write_graphml(tmp_path / "g", nodes, NO_EDGES)
    first, second = read(tmp_path / "g", "node")
    assert json.loads(first.pop(("names", "string"))) == ["x; y", 'z"']
    assert first == {
        "id": "a",
        ("count", "long"): str(2**60 + 1),
        ("score", "double"): "-Infinity",
        ("flag", "boolean"): "false",
        ("text", "string"): "",
        ("pmids", "string"): "[1, 2]",
    }
    assert second == {"id": "b", ("pmids", "string"): "[]"}


@pytest.mark.parametrize("directed", [False, True])
def test_another_reader_gets_every_edge_across_batches(tmp_path, directed):
    random = np.random.default_rng(0)
    ends, weights = np.sort(random.integers(0, 500, (60_000, 2))), random.random(60_000)
    edges = pd.DataFrame({"start": ends[:, 0], "end": ends[:, 1], "weight": weights})
    write_graphml(tmp_path / "g", pd.DataFrame({"id": range(500)}), edges, directed)
    graph = igraph.Graph.Read_GraphML(str(tmp_path / "g"))
    assert graph.is_directed() == directed
    assert np.array_equal(graph.get_edgelist(), ends)
    assert graph.es["weight"] == weights.tolist()


def test_a_broken_network_or_path_writes_nothing(tmp_path):
    nodes = pd.DataFrame({"id": ["a"]})
    with pytest.raises(ValueError, match="not listed"):
        write_graphml(tmp_path / "g", nodes, pd.DataFrame({"start": ["a"], "end": ["b"]}))
    with pytest.raises(ValueError, match="id of its own"):
        write_graphml(tmp_path / "g", pd.concat([nodes, nodes]), NO_EDGES)
    with pytest.raises(InputError, match="Cannot write"):
        write_graphml(tmp_path / "missing" / "g", nodes, NO_EDGES)
    assert not list(tmp_path.iterdir())
