"""Runs `mirgraph` with a fault at a chosen phase:  python -m tests.faults PHASE FAULT ARGUMENT..."""

import os
import signal
import sys
import time

from tests.graphs import Commands

WRITE_PHASES = ["staging", "committed", "applying", "sweeping"]
INSTALL_PHASES = ["downloading", "setting the password", "booting"]


class FaultyCommands(Commands):
    def __init__(self, commands, phase, fault):
        self.environment, self._fault = commands.environment, (phase, fault)

    def start(self, *arguments, **options):
        return super().start(*self._fault, *arguments, module="tests.faults", **options)


def main(phase, fault):
    from cypher import statement
    from mircore.home import find_home
    from mircore.server import jars, managed
    from mircore.store import changes, database
    from mirgraph import cli

    def strike():
        if fault == "stall":
            print("stalled", flush=True)
            time.sleep(8)
        else:
            victim = os.getpid() if fault == "command" else managed.ManagedServer(find_home()).process.pid
            os.kill(victim, signal.SIGKILL)

    def after(owner, name, when=lambda *_, **__: True, call=1):
        original, calls = getattr(owner, name), []

        def wrapped(*arguments, **options):
            result = original(*arguments, **options)
            if when(*arguments, **options):
                calls.append(None)
                if len(calls) == call:
                    strike()
            return result

        setattr(owner, name, wrapped)

    def runs(name):
        return lambda _, query, **__: query == statement(name)

    def half_made(server):
        return (server.folder / "data" / "databases" / "system").exists()

    {
        "staging": lambda: after(database.Database, "write", runs("store/stage_chunk")),
        "committed": lambda: after(database.Database, "write", runs("store/commit")),
        # Inside the second chunk's transaction: one chunk is in, and one is half in.
        "applying": lambda: after(changes, "apply_chunk", call=2),
        "sweeping": lambda: after(database.Database, "write", runs("store/sweep")),
        "downloading": lambda: after(jars, "sha256_of", lambda path: path.suffix == ".part", call=20),
        "setting the password": lambda: after(managed, "run_admin"),
        "booting": lambda: after(managed.ManagedServer, "_health", half_made),
    }[phase]()
    cli.main()


if __name__ == "__main__":
    main(sys.argv.pop(1), sys.argv.pop(1))
