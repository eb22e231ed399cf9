"""After a kill in any phase, the next command works and sees the old graph or the new one."""

import signal
import sys

import psutil
import pytest

from analytics.ranking import Request, rank_all
from ingest.service import ingest
from mircore.store.changes import settle
from mircore.workspace import Workspace
from tests import world as invented
from tests.faults import WRITE_PHASES, FaultyCommands
from tests.graphs import Commands, dump, wipe
from tests.servers import managed_server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with managed_server(tmp_path_factory.mktemp("killed")) as server:
        yield server


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = invented.write_world(tmp_path_factory.mktemp("release"), seed=1)
    return [folder / "hsa_MTI.csv", folder / "hmdd.txt"]


def old_and_new(server, world_files, change):
    """The graph before and after `change`. It is left as before."""

    def reset():
        wipe(workspace.database)
        ingest(workspace, [world_files])
        rank_all(workspace, Request(method="map", top=4, write=True))
        return dump(workspace.database)

    with Workspace(server.home) as workspace:
        reset()
        change(workspace)
        new = dump(workspace.database)
        return reset(), new


def seen_by_the_next_command(server):
    with Workspace(server.home) as workspace:
        settle(workspace.database)
        return dump(workspace.database)


@pytest.mark.parametrize("victim", ["command", "server"])
@pytest.mark.parametrize("phase", WRITE_PHASES)
@pytest.mark.parametrize("job", ["ingest", "rank"])
def test_kill_during_a_write(server, world_files, release, job, phase, victim):
    arguments, change = {
        "ingest": (release, lambda workspace: ingest(workspace, release)),
        "rank": (
            ["--all", "--write", "--method", "map", "--top", 2],
            lambda workspace: rank_all(workspace, Request(method="map", top=2, write=True)),
        ),
    }[job]
    old, new = old_and_new(server, world_files, change)
    assert old != new
    exits = -signal.SIGKILL if victim == "command" else 2
    done = FaultyCommands(Commands(server.home), phase, victim)(job, *arguments, exits=exits)
    assert victim == "command" or "Run the command again" in done.stderr
    assert seen_by_the_next_command(server) == (old if phase == "staging" else new)
    with Workspace(server.home) as workspace:
        change(workspace)
        assert dump(workspace.database) == new
        assert not workspace.database.read("MATCH (c:MirgraphChunk) RETURN c")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs prlimit")
def test_a_full_disk_gives_one_message_and_then_recovery(server, world_files, release):
    old, new = old_and_new(server, world_files, lambda workspace: ingest(workspace, release))
    log = max(
        (server.folder / "data/transactions/neo4j").glob("neostore.transaction.db.*"),
        key=lambda path: path.stat().st_mtime,
    )
    server.process.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 150_000, psutil.RLIM_INFINITY))
    said = Commands(server.home)("ingest", *release, exits=2).stderr
    assert said.count("Error:") == 1
    assert "disk is full" in said
    assert seen_by_the_next_command(server) in (old, new)
    Commands(server.home)("ingest", *release)
    assert seen_by_the_next_command(server) == new
