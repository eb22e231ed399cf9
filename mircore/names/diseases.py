"""Disease ids of any vocabulary, and names however they are ordered, spelt or punctuated."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa

from mircore.names.index import Tier, build_index, look_up
from mircore.names.match import Match

_ID = re.compile(
    r"(?:UMLS(?:_CUI)?[:_ ]\s*|MEDGEN:)?(?P<UMLS>C\d{7}|CN\d{6})"
    r"|(?:(?:MESH|MSH)[:_ ]\s*)?(?P<MESH>[CD](?:\d{6}|\d{9}))"
    r"|(?:O?MIM[:_ ]?\s*)?#?(?P<OMIM>\d{6})(?:\.0)?"
    r"|(?:DO:)?DOID[:_ ]?\s*(?P<DOID>\d+)"
    r"|MONDO[:_ ]?\s*(?P<MONDO>\d{7})"
    r"|(?:ORPHA|ORPHANET|ORDO)[:_]\s*(?P<ORPHA>\d+)"
    r"|EFO[:_](?P<EFO>\d{7})"
    r"|HP[:_](?P<HP>\d{7})"
)
# HMDD's "[unspecific]", miR2Disease's "(HCC)", and possessives.
_ASIDES = re.compile(r"(?i:\[unspecific\])|\s\([A-Z][A-Z0-9-]{1,7}\)$|['\u2019`](?i:s)\b")
_WORD = re.compile(r"[^\W_]+|\+")
_SAME_WORDS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "tumour": "tumor", "coeliac": "celiac"}
_BRITISH = re.compile(r"ae(?=m|d)|^oe(?=s|d)")
_EMPTY_WORDS = {"of", "the"}
_ORDERED_WORDS = {"negative", "positive"}
_LONGEST_ABBREVIATION = 4


def disease_id(typed: str) -> str | None:
    """
    >>> [disease_id(name) for name in ("umls:C0006142", "MIM114480", "D001943", "asthma")]
    ['UMLS:C0006142', 'OMIM:114480', 'MESH:D001943', None]
    """
    found = _ID.fullmatch(typed.strip().upper())
    return f"{found.lastgroup}:{found[found.lastgroup]}" if found and found.lastgroup else None


@lru_cache(maxsize=1 << 18)
def label_key(name: str) -> str:
    """
    >>> label_key("Neoplasms, Breast"), label_key("Crohn's disease"), label_key("Diabetes, Type II")
    ('breast neoplasm', 'crohn disease', 'diabete type 2')
    """
    text = _ASIDES.sub("", name.strip()).casefold()
    if not text.isascii():
        text = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    words = [_plain_word(word) for word in _WORD.findall(text) if word not in _EMPTY_WORDS]
    # Some words keep their order: "B-negative, NK-positive" is not "B-positive, NK-negative".
    ordered = [word for word in words if word.isdigit() or word in _ORDERED_WORDS]
    return " ".join([*sorted(word for word in words if word not in ordered), *ordered]) or text


@cache
def _plain_word(word: str) -> str:
    if len(word) > 4 and word.endswith("s") and not word.endswith(("ss", "is", "us")):
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    return _SAME_WORDS.get(word) or _BRITISH.sub("e", word)


def disease_key(typed: str) -> str:
    return disease_id(typed) or label_key(typed)


def index_diseases(diseases: pa.Table) -> pa.Table:
    tiers = [
        Tier("your override", diseases["overrides"], disease_key),
        Tier("id", diseases["id"], str),
        Tier("id", diseases["xrefs"], str),
        Tier("common name (model-labelled)", diseases["common_names"], label_key),
        Tier("name", diseases["name"], label_key),
        Tier("label of a merged id", diseases["labels"], label_key),
        Tier("MEDIC synonym", diseases["synonyms"], label_key),
        Tier("ontology synonym", diseases["other_synonyms"], label_key),
    ]
    return build_index(diseases, tiers)


class DiseaseNames:
    def __init__(self, diseases: pa.Table, index: pa.Table | None = None) -> None:
        self._diseases = diseases
        self._index = index_diseases(diseases) if index is None else index

    def resolve(self, names: Iterable[str]) -> dict[str, Match]:
        keys = {name: [disease_key(name), name.strip()] for name in names}
        matches = look_up(self._index, self._diseases, "Disease", keys)
        # The vocabularies' only "MDS" is Miller-Dieker syndrome, so their abbreviations are suggestions at most.
        return {
            name: Match() if match.how.endswith("synonym") and len(keys[name][0]) <= _LONGEST_ABBREVIATION else match
            for name, match in matches.items()
        }

    def nearest(self, name: str, evidence: np.ndarray, count: int = 5) -> list[str]:
        """Suggestions only. Among names about as near, diseases with more `evidence` come first."""
        from rapidfuzz import fuzz, process

        keys, key = self._index["key"].to_pylist(), label_key(name)
        spelling, words = (
            process.cdist([key], keys, scorer=scorer)[0] for scorer in (fuzz.ratio, fuzz.token_set_ratio)
        )
        nearness = np.zeros(len(self._diseases))
        np.maximum.at(nearness, self._index["node"].to_numpy(), np.maximum(spelling, 0.3 * spelling + 0.6 * words))
        order = np.argsort(-(nearness + 1.5 * np.log1p(evidence)), kind="stable")
        best = self._diseases.take(order[nearness[order] >= 60][:count])
        return [f"{row['name']} ({row['id']})" for row in best.select(["id", "name"]).to_pylist()]
