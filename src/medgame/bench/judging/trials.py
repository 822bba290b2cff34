"""Tests of a judge: a game is changed in a known way, and its scores are set against the original's."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass

from medgame.bench.judging import faults, style
from medgame.bench.judging.subjects import Subject, content_of
from medgame.bench.runs import Track
from medgame.bench.stored import BenchError
from medgame.llm.message import digest
from medgame.story.game import Game

_REPEAT = "repeat"


@dataclass(frozen=True)
class Trial:
    name: str
    track: Track
    change: Callable[[Game, random.Random], str | None]
    should_drop: str | None = None
    """The indicator that must notice. With none, no score should move."""


def _nothing(_game: Game, _dice: random.Random) -> str:
    return "Nothing. The same text is judged a second time."


TRIALS = (
    Trial("swapped-key", "narrative", faults.swapped_key, "CDA"),
    Trial("invented-result", "narrative", faults.invented_result, "CCI"),
    Trial("wrong-room", "narrative", faults.wrong_room, "CSU"),
    Trial("style", "narrative", style.restyled_story),
    Trial(_REPEAT, "narrative", _nothing),
    Trial("wrong-picture", "direction", faults.wrong_picture, "RA"),
    Trial("wrong-tool", "direction", faults.wrong_tool, "ATS"),
    Trial("wrong-portrait", "direction", faults.wrong_portrait, "PC"),
    Trial("style", "direction", style.restyled_plan),
    Trial(_REPEAT, "direction", _nothing),
)


def trials_named(names: Collection[str]) -> list[Trial]:
    known = ["all", *dict.fromkeys(trial.name for trial in TRIALS)]
    wanted = {part.strip().lower() for name in names for part in name.split(",")}
    if unknown := sorted(wanted.difference(known)):
        raise BenchError(f'There is no test named "{unknown[0]}". Choose from: {", ".join(known)}.')
    return [trial for trial in TRIALS if wanted & {"all", trial.name}]


def changed(game: Game, trial: Trial, seed: int) -> tuple[Game, str, str] | None:
    """The changed copy, its content's digest, and what was changed."""
    copy = game.model_copy(deep=True)
    change = trial.change(copy, random.Random(f"{seed} {trial.name} {game.case.id}"))
    if change is None:
        return None
    content = content_of(copy, trial.track)
    return copy, digest(content, _REPEAT)[: len(content)] if trial.name == _REPEAT else content, change


def one_for_each_case(subjects: Collection[Subject], seed: int) -> list[Subject]:
    """Games of one case are not independent, and an interval over them would be too narrow."""
    drawn = sorted(subjects, key=lambda subject: digest(str(seed), subject.case, subject.author))
    return list({(subject.case, subject.track): subject for subject in drawn}.values())
