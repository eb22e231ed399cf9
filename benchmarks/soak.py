"""Kill the command or the server at random moments, and check what the next command sees.

uv run python -m benchmarks.soak [KILLS]
"""

import contextlib
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from mircore.server.managed import ManagedServer
from mircore.store.changes import settle
from mircore.workspace import Workspace
from tests.graphs import Commands, dump
from tests.world import write_world

Job = list[object]


def graph_of(server: ManagedServer) -> list[str]:
    with Workspace(server.home) as workspace:
        settle(workspace.database)
        return dump(workspace.database)


def interrupt(server: ManagedServer, job: Job, victim: str, after: float) -> None:
    process = Commands(server.home).start(*job)
    time.sleep(after)
    with contextlib.suppress(psutil.NoSuchProcess):
        if target := process if victim == "command" else server.process:
            target.kill()
    said = process.communicate()[1]
    assert "Traceback" not in said, said


def timed(server: ManagedServer, job: Job) -> float:
    began = time.monotonic()
    Commands(server.home)(*job)
    return time.monotonic() - began


def soak_writes(
    server: ManagedServer, jobs: list[Job], kills: int, chance: random.Random
) -> Counter[tuple[str, str, str]]:
    """The two jobs lead to two graphs, whatever came before. Each kill hits a change from one to the other."""
    graphs, seconds = [], []
    for job in jobs * 2:
        seconds.append(timed(server, job))
        graphs.append(graph_of(server))
    assert graphs[0] == graphs[2] != graphs[1] == graphs[3]
    outcomes: Counter[tuple[str, str, str]] = Counter()
    holds = 1
    for _ in range(kills):
        victim = chance.choice(["command", "server"])
        # Before half-time the command is still starting up and reading.
        interrupt(server, jobs[1 - holds], victim, chance.uniform(0.5, 1.1) * seconds[3 - holds])
        now = graphs.index(graph_of(server))  # fails on anything but the two
        outcomes[str(jobs[0][0]), victim, "old" if now == holds else "new"] += 1
        holds = now
    return outcomes


def main(kills: int) -> None:
    chance, outcomes = random.Random(0), Counter[tuple[str, str, str]]()
    first_query, starter, seconds = ["query", "RETURN 1"], None, 0.0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1 + kills // 5):
            server = ManagedServer(Path(folder, f"home{number}").resolve())
            try:
                if starter is None:
                    seconds, starter = timed(server, first_query), graph_of(server)
                    continue
                interrupt(
                    server,
                    first_query,
                    victim := chance.choice(["command", "server"]),
                    chance.uniform(0.1, 1) * seconds,
                )
                timed(server, first_query)
                assert graph_of(server) == starter
                outcomes["first install", victim, "new"] += 1
            finally:
                server.stop()
        ingests: list[Job] = [["ingest", write_world(Path(folder, "a"))], ["ingest", Path(folder, "b")]]
        write_world(Path(folder, "b"), seed=1)
        # A lab's table from another folder would be refused, so these two are shared.
        for name in ("interactome.tsv", "disease_genes.tsv"):
            Path(folder, "b", name).unlink()
        rankings: list[Job] = [["rank", "--all", "--write", "--method", "map", "--top", top] for top in (0, 5)]
        try:
            for jobs in (ingests, rankings):
                outcomes += soak_writes(server, jobs, (kills - kills // 5) // 2, chance)
        finally:
            server.stop()
    for (job, victim, seen), count in sorted(outcomes.items()):
        print(f"{job:<14} {victim:<8} killed, then the {seen} graph: {count}")
    print(f"{outcomes.total()} kills, and no graph that was neither.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
