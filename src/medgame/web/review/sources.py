"""The report, cut where its facts begin and end, and what the game left out of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from medgame.checks.places import all_lines
from medgame.clinical.numbers import unsourced
from medgame.story.chart import Fact
from medgame.story.game import Game

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z(])|(?<=[。！？])|\n+")
_TRIMMED = " \t\r\n.,;:)]"
# Between two facts there is often only a joint, such as "and" or "On examination,".
_FEWEST_LETTERS = 16
_SHORT_BUT_TELLING = re.compile(r"\d|^[A-Z]\w.*[.!?]$|\b(?i:no|not|never|without|denie[sd])\b")
_REFERENCE = re.compile(
    r"\b(?:fig(?:ure)?s?|tables?|videos?)\b\.? ?S?\d\w{0,3}(?:(?:, ?| and |[–-])\w{1,3}\b){0,9}"
    r"|\[[\d, –-]{1,40}\]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    """Offsets are code points. The page compares them and never counts characters itself."""

    start: int
    end: int
    text: str
    left_out: bool = False

    @property
    def spans(self) -> str:
        return f"{self.start}-{self.end}"


def spans_of(facts: Iterable[Fact]) -> str:
    return " ".join(dict.fromkeys(f"{fact.start}-{fact.end}" for fact in facts))


def pieces(game: Game, left_out: list[Passage]) -> list[Passage]:
    """The whole text, in pieces that each lie wholly inside or outside every fact and omission."""
    text, omitted = game.case.text, {passage.start for passage in left_out}
    spans: list[Fact | Passage] = [*game.chart.facts, *left_out]
    cuts = {0, len(text)} | {cut for span in spans for cut in (span.start, span.end) if 0 < cut < len(text)}
    return [Passage(start, end, text[start:end], start in omitted) for start, end in pairwise(sorted(cuts))]


def uncharted(game: Game) -> list[Passage]:
    """The sentences, or parts of them, that no fact comes from."""
    text, found, reached = game.case.text, list[Passage](), 0
    spans = sorted((fact.start, fact.end) for fact in game.chart.facts if 0 <= fact.start < fact.end)
    for start, end in [*spans, (len(text), len(text))]:
        found += filter(_says_something, _sentences(text, reached, min(start, len(text))))
        reached = min(max(reached, end), len(text))
    return found


def unmet(game: Game) -> list[Fact]:
    """The facts that no line tells and no option reveals. A detour reveals nothing."""
    met = set[str]()
    for scene in game.storyline.main_scenes():
        met.update(fact for _, line in all_lines(scene) for fact in line.facts)
        met.update(fact for option in scene.options for fact in option.facts)
    return [fact for fact in game.chart.facts if fact.id not in met]


def dropped_numbers(game: Game) -> dict[str, list[str]]:
    """By fact: the numbers of its passage that neither it nor a fact from the same passage gives."""
    clusters, reached = list[list[Fact]](), 0
    for fact in sorted(game.chart.facts, key=lambda fact: fact.start):
        if not clusters or fact.start >= reached:
            clusters.append([])
        clusters[-1].append(fact)
        reached = max(reached, fact.end)
    dropped = {}
    for facts in clusters:
        passage = game.case.text[facts[0].start : max(fact.end for fact in facts)]
        if numbers := unsourced(_REFERENCE.sub("", passage), "\n".join(fact.text for fact in facts)):
            dropped[facts[0].id] = [f"{number:g}" for number in dict.fromkeys(numbers)]
    return dropped


def _sentences(text: str, start: int, end: int) -> Iterator[Passage]:
    cuts = [start, *(found.end() for found in _SENTENCE_END.finditer(text, start, end)), end]
    for first, last in pairwise(cuts):
        sentence = text[first:last].lstrip(_TRIMMED)
        first, sentence = last - len(sentence), sentence.rstrip()
        yield Passage(first, first + len(sentence), sentence, left_out=True)


def _says_something(passage: Passage) -> bool:
    text = _REFERENCE.sub("", passage.text)
    letters = sum(map(str.isalpha, text))
    return letters >= _FEWEST_LETTERS or (letters > 1 and bool(_SHORT_BUT_TELLING.search(text)))
