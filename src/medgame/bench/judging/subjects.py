"""The games to judge: those of a run, those of a folder, or one alone."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from medgame.bench.runs import CASES_FILE, TRACKS, Track, read_outputs
from medgame.bench.stored import BenchError
from medgame.llm.message import digest
from medgame.story.game import Game
from medgame.story.game_file import GAME_FILE, load_game


@dataclass(frozen=True)
class Subject:
    """One game, on one track."""

    author: str
    case: str
    track: Track
    file: Path


def find_subjects(folder: Path, track: Track | None = None) -> list[Subject]:
    if is_run(folder):
        outputs = read_outputs(folder, track)
        return [
            Subject(o.author.name, o.case.id, o.author.track, o.game_file) for o in outputs if o.game_file
        ]
    files = [folder / GAME_FILE] if (folder / GAME_FILE).is_file() else sorted(folder.glob(f"*/{GAME_FILE}"))
    if not files:
        raise BenchError(f"{folder} is not the folder of a run, of a game or of several games.")
    return [
        subject
        for file in files
        if not file.parent.name.endswith(".partial")
        for subject in _subjects_of(file)
        if track in (None, subject.track)
    ]


def is_run(folder: Path) -> bool:
    return (folder / CASES_FILE).is_file() and any((folder / track).is_dir() for track in TRACKS)


def _subjects_of(file: Path) -> Iterable[Subject]:
    game = load_game(file)
    made_by = game.made_by
    makers: dict[Track, str] = {"narrative": made_by.designer, "direction": made_by.director}
    for track, maker in makers.items():
        if track == "narrative" or game.plan.tasks:
            method = None if maker == "offline" else made_by.method
            yield Subject(" ".join(filter(None, (maker, method))) or "unknown", game.case.id, track, file)


def sample_cases(subjects: Collection[Subject], most: int | None, seed: int) -> list[Subject]:
    """Every game of a seeded sample of cases, so authors stay paired. A larger sample holds a smaller."""
    cases = sorted({subject.case for subject in subjects}, key=lambda case: digest(str(seed), case))
    chosen = set(cases[:most])
    return [subject for subject in subjects if subject.case in chosen]


def content_of(game: Game, track: Track) -> str:
    """A digest of what is judged. Assets, findings, a sign-off and the author's name are no part of it."""
    parts = {"case", "chart", "storyline", *(["plan"] if track == "direction" else [])}
    # Without defaults, a field that a later release adds leaves the digest as it was.
    data = game.model_dump(mode="json", include=parts, exclude_defaults=True)
    tools = [task.tool for task in game.plan.tasks if track == "direction"]
    return digest(track, json.dumps(data, sort_keys=True), *tools)[:20]
