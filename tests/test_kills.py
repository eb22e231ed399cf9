"""After a kill in any phase, the next command works and sees the old graph or the new one."""

import signal
import sys

import psutil
import pytest

from mircore.store.changes import settle
from mircore.workspace import Workspace
from tests import world as invented
from tests.faults import WRITE_PHASES, FaultyCommands
from tests.graphs import Commands, dump
from tests.servers import managed_server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with managed_server(tmp_path_factory.mktemp("killed")) as server:
        yield server


class Seesaw:
    """Two jobs that each lead to their own graph. Every test does the one that changes the graph."""

    def __init__(self, server, jobs):
        self.server, self.jobs, self.graphs = server, jobs, []
        for job in jobs:
            Commands(server.home)(*job)
            self.graphs.append(self.seen())
        assert self.graphs[0] != self.graphs[1]

    def seen(self):
        """By the next command."""
        with Workspace(self.server.home) as workspace:
            settle(workspace.database)
            return dump(workspace.database)

    def next_move(self):
        """The job, and the graph before and after it."""
        now = self.graphs.index(self.seen())
        return self.jobs[1 - now], self.graphs[now], self.graphs[1 - now]


@pytest.fixture(scope="module", params=["ingest", "rank"])
def seesaw(request, server, world_files, tmp_path_factory):
    Commands(server.home)("ingest", world_files)
    if request.param == "rank":
        return Seesaw(server, [["rank", "--all", "--write", "--method", "map", "--top", top] for top in (2, 4)])
    releases = world_files, invented.write_world(tmp_path_factory.mktemp("release"), seed=1)
    return Seesaw(server, [["ingest", folder / "hsa_MTI.csv", folder / "hmdd.txt"] for folder in releases])


@pytest.mark.parametrize("phase", WRITE_PHASES)
@pytest.mark.parametrize("victim", ["command", "server"])
def test_kill_during_a_write(server, seesaw, phase, victim):
    job, old, new = seesaw.next_move()
    exits = -signal.SIGKILL if victim == "command" else 2
    done = FaultyCommands(Commands(server.home), phase, victim)(*job, exits=exits)
    assert victim == "command" or "Run the command again" in done.stderr
    assert seesaw.seen() == (old if phase == "staging" else new)
    if phase != "staging":  # the chunks that a killed writer had staged go with the next commit
        with Workspace(server.home) as workspace:
            assert not workspace.database.read("MATCH (c:MirgraphChunk) RETURN c")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs prlimit")
def test_a_full_disk_gives_one_message_and_then_recovery(server, seesaw):
    job, old, new = seesaw.next_move()
    logs = (server.folder / "data/transactions/neo4j").glob("neostore.transaction.db.*")
    size = max(logs, key=lambda path: path.stat().st_mtime).stat().st_size
    server.process.rlimit(psutil.RLIMIT_FSIZE, (size + 12_000, psutil.RLIM_INFINITY))
    said = Commands(server.home)(*job, exits=2).stderr
    assert said.count("Error:") == 1
    assert "disk is full" in said
    assert seesaw.seen() in (old, new)
    Commands(server.home)(*job)
    assert seesaw.seen() == new
