"""Which of the benchmark's eight specialties a case belongs to."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from medgame.clinical.lexicon import listed, read_lexicon
from medgame.clinical.phrases import fold
from medgame.clinical.terms import find_terms, is_kind_of
from medgame.story.case import Case

SPECIALTIES = {
    "cardiology": "Cardiology",
    "endocrinology": "Endocrinology",
    "gastroenterology": "Gastroenterology",
    "hematology_oncology": "Hematology and oncology",
    "nephrology": "Nephrology",
    "neurology": "Neurology",
    "respiratory_critical_care": "Respiratory and critical care",
    "rheumatology": "Rheumatology",
}
# A title is short and says what the report is about. The text also holds past illnesses and normal tests.
_TITLE_WEIGHT = 6.0
_LEAST_EVIDENCE = 5.0
_WORD = re.compile(r"[^\W\d_]+")


def specialty_of(case: Case) -> str | None:
    """Return a key of `SPECIALTIES`, or None for a case of any other specialty."""
    evidence = dict.fromkeys(_fields(), 0.0)
    for text, weight in ((case.title, _TITLE_WEIGHT), (case.text, 1.0)):
        for (field, _), count in Counter(_clues(text)).items():
            evidence[field] += weight * math.sqrt(count)
    best = max(evidence, key=evidence.__getitem__)
    return best if best in SPECIALTIES and evidence[best] >= _LEAST_EVIDENCE else None


def _clues(text: str) -> Iterator[tuple[str, str]]:
    """Each field that the text points to, with the stem or the disease that does."""
    yield from filter(None, map(_stem_of, _WORD.findall(text)))
    for term in find_terms(text):
        yield from ((field, f"disease: {term.name}") for field in _fields_of(term.name))


@cache
def _fields() -> dict[str, Any]:
    lexicon = read_lexicon("specialties")
    return {key: lexicon[key] for key in SPECIALTIES} | dict(lexicon["other"])


@cache
def _stems() -> dict[str, str]:
    return {stem: field for field, lists in _fields().items() for stem in listed(lists["stems"])}


@lru_cache(maxsize=100_000)
def _stem_of(written: str) -> tuple[str, str] | None:
    stems = _stems()
    if written.isupper() and written in stems:
        return stems[written], written
    # Folding mends British spelling, but also drops a final s.
    for word in (written.lower(), fold(written)):
        for stem in (f"{word}.", *(word[:end] for end in range(len(word), 3, -1))):
            if stem in stems:
                return stems[stem], stem
    return None


@lru_cache(maxsize=20_000)
def _fields_of(disease: str) -> list[str]:
    return [
        field
        for field, lists in _fields().items()
        if any(is_kind_of(disease, branch) for branch in listed(lists["diseases"]))
    ]
