import stat
import threading
import webbrowser
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect

from cypher.library import PARAMETERS, library
from mircore.workspace import Workspace
from mirgraph.browser import browser, guide_server, write_launcher
from mirgraph.queries import answer
from tests.chromium import chromium
from tests.hostile import NAMES

DISEASE_FIELD = "input[value-for=disease]"


@pytest.fixture(scope="module")
def starter(starter_server):
    with Workspace(starter_server.home) as workspace:
        workspace.filled_database()
        yield workspace


@contextmanager
def logged_in(server):
    """Browser's page after the one click, and every request that was made on the way."""
    with chromium() as context:
        made = []
        context.on("request", made.append)
        launcher = context.new_page()
        launcher.goto(write_launcher(server).as_uri())
        with context.expect_page() as opened:
            launcher.click("button")
        opened.value.wait_for_selector(DISEASE_FIELD)
        yield opened.value, made


def type_into(page, field, text):
    page.fill(field, text)
    page.press(field, "End")  # Browser copies a field when a key comes up


def statement_of(page, name):
    return page.text_content(f"[data-query={name}] pre")


def test_one_click_logs_in_and_the_guide_draws_the_typed_disease(starter, starter_server):
    with logged_in(starter_server) as (page, made):
        type_into(page, DISEASE_FIELD, "Ovarian Cancer")
        page.click("[data-query=disease_genes] i")
        genes = [
            row["gene"] for row in answer(starter, "disease_genes", {"disease": "ovarian cancer", "top": 10}).records
        ]
        nodes = page.locator("g.node")
        expect(nodes).to_have_count(len(genes) + 1, timeout=90_000)
        assert set(genes) < {text.strip() for text in nodes.all_text_contents()}
        assert page.locator("g.relationship").count() == len(genes)
        assert page.locator("g.node circle[fill='#D55E00']").count() == 1  # our style's disease

        outside = [each for each in made if urlsplit(each.url).hostname not in ("127.0.0.1", None)]
        assert {each.failure for each in outside} <= {"csp"}
        assert not any(starter_server.password in each.url for each in made)

        # Each statement of the guide, as the page holds it, answers as the command does.
        examples = {name: each.example for name, each in PARAMETERS.items()} | {"disease": "ovarian cancer"}
        for name, each in library().items():
            rows = starter.database.read(statement_of(page, name))
            if not each.needs:
                given = {parameter: examples[parameter] for parameter in each.parameters}
                expected = answer(starter, name, given)
                assert [row.values(*expected.columns) for row in rows] == [
                    row.values(*expected.columns) for row in expected.records
                ], name

        for text in NAMES:
            type_into(page, DISEASE_FIELD, text)
            look_up = statement_of(page, "disease_genes").splitlines()[2]
            assert starter.database.read(f"{look_up} RETURN typed")[0][0] == text.lower()
        for text in ("a`b", "a\\u0060b"):
            type_into(page, DISEASE_FIELD, text)
            expect(page.locator("[data-query=disease_genes]")).to_be_hidden()
            expect(page.locator(".refusal")).to_be_visible()


def test_the_password_is_only_in_a_private_file(starter, starter_server, monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    said, launcher = browser(starter), write_launcher(starter_server)
    assert opened == [launcher.as_uri()]
    assert stat.S_IMODE(launcher.stat().st_mode) == 0o600
    served = [
        requests.get(f"{starter_server.ports.http_url}/browser/mirgraph/{name}", timeout=60)
        for name in ("guide.html", "style.grass", "login.html", "login.js")
    ]
    assert [each.status_code for each in served] == [200] * 4
    shown = [said, *opened, *starter_server.process.cmdline(), *(each.text for each in served)]
    assert not any(starter_server.password in text for text in shown)


def test_without_a_display_it_prints_the_address_and_the_tunnel(starter, starter_server, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    monkeypatch.setattr(webbrowser, "open", lambda url: pytest.fail("There is no display"))
    said, ports = browser(starter), starter_server.ports
    assert f"{ports.http_url}/browser/" in said
    assert f"ssh -N -L {ports.http}:127.0.0.1:{ports.http} -L {ports.bolt}:127.0.0.1:{ports.bolt} " in said


def test_an_own_server_gets_the_files_and_a_page_of_another_origin_can_fetch_them(workspace):
    assert "mirgraph browser --serve" in browser(workspace)
    with guide_server(0) as guides, guide_server(0) as other, chromium() as context:
        for server in (guides, other):
            threading.Thread(target=server.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{other.server_port}/style.grass")
        fetch = "url => fetch(url, {headers: {pragma: 'no-cache', 'cache-control': 'no-cache'}}).then(r => r.text())"
        fetched = {
            name: page.evaluate(fetch, f"http://localhost:{guides.server_port}/{name}")
            for name in ("guide.html", "style.grass")
        }
        for server in (guides, other):
            server.shutdown()
    assert fetched == {path.name: path.read_text(encoding="utf-8") for path in (workspace.home / "browser").iterdir()}
