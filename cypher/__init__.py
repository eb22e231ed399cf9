"""Every line of Cypher, as .cypher files."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def statement(name: str, /, **parts: str) -> str:
    """The text of `name`.cypher, with each `{{part}}` filled in.

    Parts are labels and property names from the graph model, which Cypher cannot take as parameters
    without losing its indexes. Users' text always goes in as a parameter.
    """
    text = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], text)


def literal(value: str | list[Any]) -> str:
    r"""Text as Cypher, for a query that a user pastes into Browser and that therefore has no parameters.

    >>> print(literal(['a"b', "c"]))
    ["a\"b", "c"]
    """
    # Cypher reads unicode escapes before anything else, so a plain backslash could begin one.
    return json.dumps(value, ensure_ascii=False).replace("\\\\", r"\u005C\u005C")
