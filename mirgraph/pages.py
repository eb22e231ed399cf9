"""HTML from the templates. Every value is escaped unless it is marked as markup."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

_TEMPLATES = Path(__file__).with_name("templates")
_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def render_page(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(template).render(asset=_asset, **values)


def _asset(name: str) -> Markup:
    """One of our own scripts or styles, to be inlined."""
    return Markup((_TEMPLATES / name).read_text(encoding="utf-8"))
