"""`--download`, against a loopback server that stands in for every publisher."""

import hashlib
import os
import socket
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from urllib3.util import Retry

from ingest.publishers import PUBLICATIONS, download_all
from ingest.service import ingest
from mircore import model
from mircore.errors import InputError
from tests.reading import build
from tests.test_layouts import MIRNA_DAT

PAGE = b"<!DOCTYPE html><html>Please log in</html>"


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.asked[name] += 1
        fault = self.server.faults[name].pop(0) if self.server.faults.get(name) else None
        body = self.server.files.get(name, b"")
        self.send_response(fault if isinstance(fault, int) else 200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "breaks off" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch, world_files):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    names = {"hsa_MTI.csv": "hsa_MTI.csv", "alldata_v4.txt": "hmdd.txt", "doid.obo": "doid.obo"}
    server.files = {served: (world_files / name).read_bytes() for served, name in names.items()}
    server.asked, server.faults = Counter(), {}
    monkeypatch.setenv("MIRGRAPH_DOWNLOAD_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(Retry, "get_backoff_time", lambda _: 0)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def names(parsed):
    return {each.source.name for each in parsed}


def test_the_release_checksum_address_and_terms_are_recorded(site, workspace, capsys):
    ingest(workspace, download=True)
    [[hmdd]] = workspace.database.read("MATCH (s:Source {name: 'HMDD'}) RETURN properties(s)")
    assert hmdd["sha256"] == hashlib.sha256(site.files["alldata_v4.txt"]).hexdigest()
    assert (hmdd["release"], hmdd["terms"]) == ("4", "academic use only")
    assert hmdd["url"].endswith("cuilab.cn/static/hmdd3/data/alldata_v4.txt")
    assert "HMDD: academic use only" in capsys.readouterr().err


def test_a_missing_file_costs_only_itself_and_can_be_put_in_by_hand(site, tmp_path, capsys):
    assert names(download_all(tmp_path)) == {"miRTarBase", "HMDD", "DO"}
    said, place = capsys.readouterr().err, tmp_path / "downloads" / "miRNA.dat"
    assert "miRNA.dat could not be downloaded (HTTP 404)" in said
    assert "https://mirbase.org/download/miRNA.dat" in said
    assert str(place) in said
    assert "Without it, an old name" in said
    place.write_text(MIRNA_DAT)
    assert "miRBase-entries" in names(download_all(tmp_path))
    assert site.asked["miRNA.dat"] == site.asked["hsa_MTI.csv"] == 1


def test_passing_faults_are_retried(site, tmp_path, capsys):
    site.faults = {"hsa_MTI.csv": [503, 500], "doid.obo": ["breaks off"], "alldata_v4.txt": [503] * 9}
    assert names(download_all(tmp_path)) == {"miRTarBase", "DO"}
    assert (site.asked["hsa_MTI.csv"], site.asked["doid.obo"]) == (3, 2)
    assert "alldata_v4.txt could not be downloaded (the site keeps answering" in capsys.readouterr().err
    assert (tmp_path / "downloads" / "doid.obo").read_bytes() == site.files["doid.obo"]


@pytest.mark.parametrize(
    ("body", "cause"), [(PAGE, "is a web page"), (b"miR-1,GN1\n", "does not have its publisher's layout")]
)
def test_something_else_in_place_of_a_file_is_refused_and_not_kept(site, tmp_path, capsys, body, cause):
    site.files["hsa_MTI.csv"] = body
    assert "miRTarBase" not in names(download_all(tmp_path))
    assert f"hsa_MTI.csv {cause}" in capsys.readouterr().err
    assert sorted(path.name for path in (tmp_path / "downloads").iterdir()) == ["alldata_v4.txt", "doid.obo"]


def test_an_old_copy_is_renewed_but_outlives_a_broken_site(site, tmp_path, capsys):
    download_all(tmp_path)
    for path in (tmp_path / "downloads").iterdir():
        os.utime(path, (0, 0))
    site.files["hsa_MTI.csv"] = PAGE
    assert "miRTarBase" in names(download_all(tmp_path))
    assert "Using the copy of 1970-01-01" in capsys.readouterr().err
    assert site.asked["doid.obo"] == 2


def test_a_bad_copy_in_the_cache_is_fetched_again(site, tmp_path):
    download_all(tmp_path)
    (tmp_path / "downloads" / "hsa_MTI.csv").write_bytes(PAGE)
    assert "miRTarBase" in names(download_all(tmp_path))


def test_with_every_site_dead_nothing_is_loaded(site, tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MIRGRAPH_DOWNLOAD_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(InputError, match="graph is as it was"):
            download_all(tmp_path)


def test_the_publishers_real_files_make_a_graph_for_every_method(site, shared_data, tmp_path):
    stand_ins = {
        "hsa_MTI.csv": "mirtarbase_10_strong",
        "alldata_v4.txt": "hmdd_v2",
        "MiRExpAll": "dbdemc_3",
        "BIOGRID-MV-Physical-LATEST.tab3.zip": "biogrid",
        "9606.protein.links.v12.0.txt.gz": "9606.protein.links",
        "9606.protein.info.v12.0.txt.gz": "9606.protein.info",
        "mondo.obo": "mondo_small",
    }
    site.files = {"miRNA.dat": MIRNA_DAT.replace("-100", "-21").encode()}
    for publication in PUBLICATIONS:
        for path in shared_data.glob(f"*/{stand_ins.get(publication.file, publication.file)}*"):
            site.files[publication.file] = path.read_bytes()
    parsed = download_all(tmp_path)
    assert len(names(parsed)) == len(PUBLICATIONS)
    tables = build(*parsed).tables
    for kind in (model.TARGETS, model.INTERACTIONS, model.GENE_DISEASES, model.HAIRPIN_DISEASES, model.DISEASE_CLASSES):
        assert len(tables[kind])
