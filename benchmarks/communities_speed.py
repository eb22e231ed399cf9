"""Time and peak memory of `mirgraph communities`, each run in a process of its own (Linux and macOS).

    python benchmarks/communities_speed.py [--write]        # on the graph of MIRGRAPH_HOME or NEO4J_URI

`--write` also times storing the result twice, which replaces the graph's communities.
"""

import os
import subprocess
import sys
import time

import pandas as pd

from mircore.tables.printing import emit
from mircore.workspace import Workspace


def measure(name, *arguments):
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "mirgraph", *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed.")
    return {
        "run": name,
        "seconds": time.perf_counter() - start,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_gb": usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6),
    }


def forget_neighbours(home):
    for path in (home / "cache").glob("neighbours*"):
        path.unlink()


def main():
    with Workspace() as workspace:
        workspace.snapshot()  # the server is up, and the graph has been read once
    forget_neighbours(workspace.home)
    rows = [measure("similar, nothing cached", "similar", "breast cancer")]
    rows.append(measure("similar, again", "similar", "asthma"))
    forget_neighbours(workspace.home)
    rows.append(measure("three projections, nothing cached", "communities"))
    rows.append(measure("three projections, again", "communities"))
    if "--write" in sys.argv[1:]:
        rows += [measure(name, "communities", "--write") for name in ("--write", "--write, again")]
    emit(pd.DataFrame(rows))


if __name__ == "__main__":
    main()
