"""Which of the benchmark's eight specialties a case belongs to."""

from collections import Counter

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
_BRANCHES = {
    "cancer": "hematology_oncology",
    "hematologic disorder": "hematology_oncology",
    "rheumatic disorder": "rheumatology",
    "heart disorder": "cardiology",
    "kidney disorder": "nephrology",
    "digestive system disorder": "gastroenterology",
    "endocrine system disorder": "endocrinology",
    "respiratory system disorder": "respiratory_critical_care",
    "central nervous system disorder": "neurology",
}


def specialty_of(case: Case) -> str | None:
    """Return a key of `SPECIALTIES`, or None for a case of any other specialty."""
    votes: Counter[str | None] = Counter()
    for text, weight in ((case.title, 5), (case.text, 1)):
        for term in find_terms(text):
            votes[next((key for name, key in _BRANCHES.items() if is_kind_of(term.name, name)), None)] += (
                weight
            )
    return votes.most_common(1)[0][0] if votes else None
