"""Whether a claim keeps its source's yes and no, in English.

Lay speech paraphrases freely, so only plain reversals are reported. The critic reads for the rest.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

from medgame.clinical.catalogue import catalogue
from medgame.clinical.names import words
from medgame.clinical.negation import is_negated

_Stance = Literal["denied", "affirmed", "unclear"]
_STEM = 5
_SENTENCE = re.compile(r"[^\n]+?(?:(?<!\b[A-Z])[.;!?](?=\s|$)|$)", re.MULTILINE)
# In "no pain, mild oedema" the denial ends at the comma.
_AFFIRMS_AGAIN = re.compile(r", (?=(?:positive|mild|moderate|severe|marked|enlarged|raised|elevated)\b)")
# Figures of speech, and a gloss in brackets.
_NO_DENIAL = re.compile(
    r"(?:n['’]t| not) (?:only|just|forget|tell you|believe|worry|expect\w*|catch \w+ breath)\b"
    r"|\((?!no\b|not\b|without\b)[a-z ]{8,60}\)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{4,}")
_GRAMMAR = re.compile(
    r"have|been|were|with|that|this|they|there|from|your|about|after|before|when|what|which|either|other|any\w+"
    r"|patient|doctor|show\w*|test\w*|histor\w+|examin\w+|result\w*|level\w*|find\w+|sign\w*|present|right|left|hours|days|weeks",
    re.IGNORECASE,
)
_NO = re.compile(
    r"n['’]t\b|\b(?:no|not|non\w*|nobody|never|neither|nor|nothing|without|cannot|nil|den(?:y|ie[sd]|ying)"
    r"|negative|absen\w+|normal\w*|free|same|un(?!der)\w+(?:ed|ful\w*|ble|ing|ware)|resol\w+|settled|gone|stopped"
    r"|disappear\w+|exclud\w+|rul\w+ out|fail\w+|lack\w*|spar\w+|avoid\w+|instead|rather"
    r"|refus\w+|declin\w+|replac\w+|regardless|blank)\b",
    re.IGNORECASE,
)
_IMPLIED_NO = re.compile(
    r"\b(?:normal\w*|unremarkable|clear\w*|intact|stable|healthy|well|fine|afebrile|asymptomatic|painless"
    r"|anorexi\w+|constant\w*|persist\w+|despite)\b",
    re.IGNORECASE,
)
_NORMAL = re.compile(r"\b(?:is|are|was|were|all|otherwise) (?:normal|unremarkable|negative)\b", re.IGNORECASE)
_OPPOSITES = (
    (re.compile(r"\bpositiv\w+", re.IGNORECASE), re.compile(r"\bnegativ\w+", re.IGNORECASE)),
    (
        re.compile(r"\b(?:raised|elevat\w+|high\w*|increas\w+)\b", re.IGNORECASE),
        re.compile(r"\b(?:low|reduc\w+|decreas\w+|suppressed)\b", re.IGNORECASE),
    ),
)


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in words(text)}


@cache
def _findings() -> dict[str, set[str]]:
    """Each one-word symptom or sign, with the words by which a report might give the same one."""
    kin: dict[str, set[str]] = {}
    for item in catalogue().values():
        if item.topic != "investigation":
            names = {stem for name in item.cues + item.synonyms for stem in _stems(name) if len(stem) > 3}
            for cue in item.cues:
                if len(stems := _stems(cue)) == 1:
                    kin.setdefault(stems.pop(), set()).update(names)
    return kin


@lru_cache(maxsize=2048)
def _stances(text: str) -> dict[str, set[_Stance]]:
    stances: dict[str, set[_Stance]] = {}
    for sentence in _SENTENCE.findall(_AFFIRMS_AGAIN.sub(". ", text)):
        asks, hedged = sentence.endswith("?"), _NO.search(sentence)
        for match in _WORD.finditer(sentence):
            if not _GRAMMAR.fullmatch(match[0]) and not _NO.fullmatch(match[0]):
                denied = hedged and not asks and is_negated(sentence, match.start(), match.end())
                stance: _Stance = "denied" if denied else "unclear" if asks or hedged else "affirmed"
                for stem in _stems(match[0]):
                    stances.setdefault(stem, set()).add(stance)
    return stances


def changed_denials(text: str, source: str) -> list[str]:
    if text == source:
        return []
    plain = _NO_DENIAL.sub("", text)
    faults = [*_reversals(plain, source), *_inventions(plain, source)]
    return [f'{fault}: "{text}" Source: "{source}"' for fault in faults[:1]]


def _reversals(text: str, source: str) -> Iterator[str]:
    given = _stances(source)
    for stem, stances in _stances(text).items():
        if stances == {"denied"} and given.get(stem) == {"affirmed"} and stem in _findings():
            yield "It denies something that its source affirms"
        if stances == {"affirmed"} and given.get(stem) == {"denied"}:
            yield "It affirms something that its source denies"
    for pair in _OPPOSITES:
        said, recorded = ([bool(side.search(passage)) for side in pair] for passage in (text, source))
        if said[0] != said[1] and said == recorded[::-1]:
            yield "It gives the opposite result to its source"


def _inventions(text: str, source: str) -> Iterator[str]:
    given, said = _stems(source), _stems(text)
    absent = {stem for stem, stances in _stances(source).items() if "denied" in stances}
    absent |= _stems(" ".join(_IMPLIED_NO.findall(source)))
    # A denial in new words is taken for a paraphrase while one of the source's has not been repeated.
    if absent - said:
        return
    for stem, stances in _stances(text).items():
        if stances == {"denied"} and stem in _findings() and given.isdisjoint({stem, *_findings()[stem]}):
            yield "It denies something that its source does not mention"
    if _count_of_no(text) > _count_of_no(source) and any(
        _unfounded(s, source) for s in _SENTENCE.findall(text)
    ):
        yield "It calls something normal, and its source does not"


def _unfounded(sentence: str, source: str) -> bool:
    """Whether it calls something normal, when no sentence of the source says so of the same thing."""
    if not (normal := _NORMAL.search(sentence)):
        return False
    subject = _stems(" ".join(_WORD.findall(sentence[: normal.start()])[-2:]))
    return not any(
        _count_of_no(given) and subject and subject <= _stems(given) for given in _SENTENCE.findall(source)
    )


def _count_of_no(text: str) -> int:
    return len({match.start() for pattern in (_NO, _IMPLIED_NO) for match in pattern.finditer(text)})
