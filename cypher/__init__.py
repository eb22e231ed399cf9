"""Every line of Cypher, as .cypher files."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def statement(name: str, /, **parts: str) -> str:
    """The text of `name`.cypher, with each `{{part}}` filled in.

    Parts are labels and property names from the graph model, which Cypher cannot take as parameters
    without losing its indexes. Users' text always goes in as a parameter.
    """
    text = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], text)
