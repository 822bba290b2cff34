"""Stored verdicts.

verdicts/JUDGE/judge.json                 the model, and the rubrics that it last used
verdicts/JUDGE/RUBRIC/CONTENT.json        one verdict, named by what was judged and not by who made it
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Annotated

from pydantic import Field

from medgame.bench.judging import rubrics
from medgame.bench.judging.subjects import content_of, find_subjects
from medgame.bench.runs import Track
from medgame.bench.stored import BenchError, Record, read_record, write_record
from medgame.story.data import Id
from medgame.story.game_file import load_game

VERDICTS = "verdicts"
_JUDGE_FILE = "judge.json"


class Judge(Record):
    model: str
    rubrics: dict[Track, Id] = {}


class StoredVerdict(Record):
    judge: str
    track: Track
    case: str
    rubric: Id
    content: Id
    scores: dict[str, Annotated[int, Field(ge=rubrics.LOWEST, le=rubrics.HIGHEST)] | None]
    """None is unscored."""
    reasons: dict[str, str] = {}
    fault: str = ""
    """Why something is unscored."""

    @property
    def whole(self) -> bool:
        return None not in self.scores.values()


class Verdict(StoredVerdict):
    """A verdict with the blind lifted."""

    author: str


@dataclass(frozen=True)
class VerdictFolder:
    """One judge's verdicts."""

    path: Path

    @classmethod
    def of(cls, games: Path, name: str) -> "VerdictFolder":
        return cls(games / VERDICTS / (re.sub(r"[^\w.-]+", "-", name).strip(".-")[:80] or "judge"))

    @property
    def name(self) -> str:
        return self.path.name

    def judge(self) -> Judge:
        return read_record(Judge, self.path / _JUDGE_FILE)

    def seat(self, model: str, tracks: Iterable[Track]) -> None:
        """Record who judges here, so that two models' verdicts, or two rubrics', are never pooled."""
        judge = self.judge() if (self.path / _JUDGE_FILE).exists() else Judge(model=model)
        if judge.model != model:
            raise BenchError(f"The judge named {self.name} is {judge.model}. Give {model} another --name.")
        judge.rubrics |= {track: rubrics.version(track) for track in tracks}
        write_record(judge, self.path / _JUDGE_FILE)

    def get(self, rubric: str, content: str) -> StoredVerdict | None:
        file = self.path / rubric / f"{content}.json"
        return read_record(StoredVerdict, file) if file.exists() else None

    def put(self, verdict: StoredVerdict) -> None:
        write_record(verdict, self.path / verdict.rubric / f"{verdict.content}.json")

    def current(self) -> dict[str, StoredVerdict]:
        """By content, the verdicts under the rubrics that this judge last used."""
        files = (
            file for rubric in self.judge().rubrics.values() for file in self.path.glob(f"{rubric}/*.json")
        )
        return {verdict.content: verdict for verdict in (read_record(StoredVerdict, file) for file in files)}


def read_judges(games: Path) -> dict[str, dict[str, StoredVerdict]]:
    """Each judge's verdicts, by content."""
    files = sorted((games / VERDICTS).glob(f"*/{_JUDGE_FILE}"))
    return {file.parent.name: VerdictFolder(file.parent).current() for file in files}


def read_verdicts(games: Path) -> list[Verdict]:
    """Every judge's verdicts on the games as they are now. A remade game has none until judged again."""
    judges = read_judges(games)
    judged = {(v.track, v.case) for verdicts in judges.values() for v in verdicts.values()}
    found = []
    for subject in find_subjects(games) if judged else []:
        if (subject.track, subject.case) in judged:
            content = content_of(load_game(subject.file), subject.track)
            found += [
                Verdict(**verdicts[content].model_dump() | {"judge": judge, "author": subject.author})
                for judge, verdicts in judges.items()
                if content in verdicts
            ]
    return found


def score_on(scores: Mapping[str, float | None], codes: Iterable[str]) -> float | None:
    """The mean of these indicators, or None if any is unscored, since the rest would be another measure."""
    values = [scores.get(code) for code in codes]
    return None if None in values else fmean(value for value in values if value is not None)
