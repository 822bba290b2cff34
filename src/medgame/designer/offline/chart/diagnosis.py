"""Choose the diagnosis, say how sure that is, and list what the team thought on the way."""

from medgame.clinical.abbreviations import defined_abbreviations, is_abbreviation
from medgame.clinical.names import mentions
from medgame.clinical.terms import is_term
from medgame.designer.offline.chart.aliases import aliases_of
from medgame.designer.offline.chart.candidates import Candidate, is_broad, is_finding
from medgame.designer.offline.chart.names import name_of, spelled_out
from medgame.designer.offline.chart.shorthand import is_ambiguous
from medgame.errors import CaseError
from medgame.story.case import Case
from medgame.story.chart import Diagnosis
from medgame.story.finding import Finding, warning

_CREDIBLE = 0.5
_SURE = 5.5
_SURE_IF_ALONE = 4
_CLEAR_LEAD = 2
_MOST_NAMED = 10
_MOST_WORKING = 5
_NEXT_STEP = 'Name it with --diagnosis "NAME".'


def choose_diagnosis(
    case: Case, ranked: list[Candidate], given: str | None
) -> tuple[Diagnosis, list[Finding]]:
    if given and given.strip():
        name = spelled_out(" ".join(given.split()), case)
        return Diagnosis(name=name, aliases=aliases_of(name, case, ranked, given.strip())), []
    names = [name_of(candidate, case) for candidate in ranked[:_MOST_NAMED]]
    if not ranked or ranked[0].score < _CREDIBLE:
        mentioned = [name for name in names if not is_broad(name)][:4]
        hint = f" It mentions only: {'; '.join(mentioned)}." if mentioned else ""
        raise CaseError(
            f"The text does not state a diagnosis that the offline designer can find.{hint} {_NEXT_STEP}"
        )
    if is_abbreviation(names[0]) and not is_term(names[0]):
        raise CaseError(
            f'The text gives the diagnosis only as "{names[0]}", which it never spells out. {_NEXT_STEP}'
        )
    diagnosis = Diagnosis(name=names[0], aliases=aliases_of(names[0], case, ranked))
    rivals = [
        (name, candidate.score)
        for name, candidate in zip(names, ranked, strict=False)
        if candidate.score >= _CREDIBLE and not _is_among(name, diagnosis)
    ]
    score = ranked[0].score
    clear = score >= _SURE and score - rivals[0][1] >= _CLEAR_LEAD if rivals else score >= _SURE_IF_ALONE
    # A symptom or sign usually has a cause, which the report may name in words that we do not know.
    if clear and _is_spelled_out(ranked[0], case) and not is_finding(ranked[0].best.core):
        return diagnosis, []
    others = "; ".join(name for name, _ in rivals[:3])
    message = (
        f'The diagnosis is uncertain. The game uses "{diagnosis.name}". '
        + (f"Other candidates: {others}. " if others else "")
        + 'If that is wrong, make it again with --diagnosis "NAME".'
    )
    return diagnosis, [warning("uncertain-diagnosis", "chart/diagnosis", message)]


def working_diagnoses(case: Case, ranked: list[Candidate], diagnosis: Diagnosis) -> list[Diagnosis]:
    """Return the other diseases that the team suspected or diagnosed before it settled, in the order told."""
    own = [pair for c in ranked if _is_among(c.best.phrase, diagnosis) for pair in c.mentions]
    settled = max(own, key=lambda pair: (pair[1], pair[0].start))[0].start if own else len(case.text)
    found: list[Diagnosis] = []
    for candidate in sorted(
        [c for c in ranked if c.suspected][:_MOST_NAMED], key=lambda c: c.mentions[0][0].start
    ):
        name = name_of(candidate, case)
        vague = is_broad(name) or is_finding(name) or is_abbreviation(name)
        early = candidate.mentions[0][0].start < settled
        if early and not vague and not any(_is_among(name, other) for other in [diagnosis, *found]):
            found.append(Diagnosis(name=name))
    return found[:_MOST_WORKING]


def _is_among(name: str, diagnosis: Diagnosis) -> bool:
    return any(mentions(name, other) or mentions(other, name) for other in diagnosis.names)


def _is_spelled_out(candidate: Candidate, case: Case) -> bool:
    """A disease that only an abbreviation or an organism points to is our reading, not the report's word."""
    best = candidate.best
    written = case.text[best.start : best.end]
    return (
        bool(candidate.in_title)
        or mentions(written, best.core)
        or written in defined_abbreviations(case.text)
        or (is_term(written) and not is_ambiguous(written))
    )
