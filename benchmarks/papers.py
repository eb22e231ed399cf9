"""Each result of the two papers beside ours. Writes the tables of docs/papers.md.

MIRGRAPH_TEST_DATA=DATA uv run python -m benchmarks.papers [rwrmtn] [hmdd2] [map]
"""

import sys

from benchmarks import paper_map, paper_mdhgi, paper_rwrmtn
from benchmarks.common import data_folder, new_graph

PARTS = {"rwrmtn": paper_rwrmtn.reproduce, "hmdd2": paper_mdhgi.reproduce, "map": paper_map.reproduce}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        with new_graph() as workspace:
            PARTS[name](workspace, data_folder())
