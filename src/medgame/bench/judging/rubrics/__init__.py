"""The eleven indicators. Each has a text file here: its name, its question, then an anchor on each line."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template

from medgame.bench.runs import Track
from medgame.llm.message import digest

LOWEST, HIGHEST = 1, 10

_GROUPS: dict[Track, dict[str, tuple[str, ...]]] = {
    "narrative": {
        "Adaptation": ("CCI", "CSU", "NQ"),
        "Accuracy": ("CDA", "ODA", "MEA"),
        "Education": ("QDQ", "FQ"),
    },
    "direction": {"Direction": ("RA", "ATS", "PC")},
}


@dataclass(frozen=True)
class Indicator:
    code: str
    group: str
    track: Track
    name: str
    question: str
    anchors: tuple[str, ...]


@cache
def text_of(name: str) -> str:
    return files(__name__).joinpath(f"{name}.txt").read_text("utf-8-sig").strip()


@cache
def indicators(track: Track) -> tuple[Indicator, ...]:
    """In the paper's order."""
    found = []
    for group, codes in _GROUPS[track].items():
        for code in codes:
            name, question, *anchors = filter(str.strip, text_of(f"{track}/{code}").splitlines())
            found.append(Indicator(code, group, track, name, question, tuple(anchors)))
    return tuple(found)


def measures(track: Track) -> dict[str, tuple[str, ...]]:
    """What is reported of a track, with the indicators that each is the mean of."""
    single = {indicator.code: (indicator.code,) for indicator in indicators(track)}
    return single | _GROUPS[track] | {track.title(): tuple(single)}


def instructions(track: Track) -> str:
    rubrics = ("\n".join([f"## {i.code}: {i.name}", i.question, *i.anchors]) for i in indicators(track))
    return Template(text_of("judge")).substitute(task=text_of(track), rubrics="\n\n".join(rubrics))


@cache
def version(track: Track) -> str:
    """Changes with any word that the judge is told."""
    return digest(instructions(track), text_of("material"))[:12]
