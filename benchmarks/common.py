"""What the benchmarks share: throw-away graphs, timed commands, and the tables in docs/."""

import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from mircore.server.managed import ManagedServer
from mircore.workspace import Workspace

ROOT = Path(__file__).parents[1]


class Timing(NamedTuple):
    seconds: float  # infinite if it was cut off
    peak_gb: float


def data_folder() -> Path:
    if not (folder := os.environ.get("MIRGRAPH_TEST_DATA")):
        sys.exit("Set MIRGRAPH_TEST_DATA to the folder of the publishers' files.")
    return Path(folder).resolve()


@contextmanager
def new_graph() -> Iterator[Workspace]:
    """An empty managed server of its own, which commands started meanwhile use too."""
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MIRGRAPH_HOME"] = folder
        server = ManagedServer(Path(folder).resolve())
        try:
            server.start()
            with Workspace(folder) as workspace:
                yield workspace
        finally:
            server.stop()


def run_timed(*command: object, limit: float = 3600) -> Timing:
    """Bytecode is kept, as on a user's machine."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    stopwatch = [sys.executable, "-m", "benchmarks.stopwatch", limit]
    done = subprocess.run(list(map(str, [*stopwatch, *command])), capture_output=True, text=True, env=environment)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr[-2000:]}")
    return Timing(*map(float, done.stdout.split()))


def mirgraph(*arguments: object, limit: float = 3600) -> Timing:
    return run_timed(sys.executable, "-m", "mirgraph", *arguments, limit=limit)


def hardware() -> str:
    described = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    model = re.search(r"model name\s*: (.+)", described)
    return f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}, Python {platform.python_version()}"


def write_table(page: str, name: str, table: pd.DataFrame, remark: str = "") -> None:
    """Replace what stands between `<!-- name -->` and `<!-- end -->` in docs/`page`, and print it."""
    rows = [list(table.columns), ["---"] * table.shape[1], *table.astype(object).fillna("").to_numpy().tolist()]
    text = "".join("| " + " | ".join(map(str, row)) + " |\n" for row in rows) + (f"\n{remark}\n" if remark else "")
    print(text, flush=True)
    path = ROOT / "docs" / page
    before, rest = path.read_text(encoding="utf-8").split(f"<!-- {name} -->\n")
    path.write_text(f"{before}<!-- {name} -->\n{text}{rest[rest.index('<!-- end -->') :]}", encoding="utf-8")
