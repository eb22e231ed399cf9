"""The query library as a Browser guide, with a form for the parameters.

Browser copies what is typed into the statement as it is. It lands between backticks, where quotes and brackets mean
nothing, and the guide hides its statements while a field holds a backtick or a backslash, which could end them.
"""

import re
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from cypher import statement
from cypher.library import NEEDS, PARAMETER, PARAMETERS, TOPICS, Query, library

FOLDER = Path(__file__).parent
# The statement in cypher/guide that turns each typed name into ids.
_LOOK_UPS = {"disease": "disease", "other": "disease", "mirna": "mirna", "gene": "gene", "chapter": "chapter"}
_SLOT = re.compile(r"@(\w+)@")


def guide_files() -> dict[str, str]:
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        (FOLDER / "guide.html").read_text(encoding="utf-8")
    )
    topics = {topic: [query for query in library().values() if query.topic == topic] for topic in TOPICS}
    # A field stands once, above the first topic that uses it. The disease and the miRNA come first.
    fields: dict[str, list[str]] = {}
    placed = {"disease", "mirna", "top"}
    for topic, queries in topics.items():
        wanted = {name for query in queries for name in query.parameters} - placed
        fields[topic] = [name for name in PARAMETERS if name in wanted]
        placed |= wanted
    guide = template.render(topics=topics, fields=fields, parameters=PARAMETERS, needs=NEEDS, runnable=_runnable)
    return {"guide.html": guide, "style.grass": (FOLDER / "style.grass").read_text(encoding="utf-8")}


def _runnable(query: Query) -> Markup:
    def typed(name: str) -> str:
        # The space keeps an empty field from being an empty name, which Cypher refuses.
        return statement("guide/typed", text=f" @{name}@").strip()

    def filled(found: re.Match[str]) -> str:
        name = found[1]
        if name == "top":
            return PARAMETERS[name].example
        return f"{name}_id" if name in _LOOK_UPS else statement("guide/text", typed=typed(name)).strip()

    look_ups = [
        statement(f"guide/{_LOOK_UPS[name]}", typed=typed(name), variable=f"{name}_id")
        for name in query.parameters
        if name in _LOOK_UPS
    ]
    text = "".join([f"// {query.question}\n", *look_ups, PARAMETER.sub(filled, query.cypher)])
    span = Markup('<span value-key="{}">{}</span>')
    return Markup(_SLOT.sub(lambda found: span.format(found[1], PARAMETERS[found[1]].example), escape(text)))
