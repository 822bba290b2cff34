"""The ways into the library: a case to make, a game's file, and an example."""

import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction

from medgame.clinical.specialty import specialty_of
from medgame.examples import example_folders
from medgame.story.case import Case
from medgame.story.game import Game
from medgame.story.game_file import load_game
from medgame.web.accounts.models import User
from medgame.web.library import work
from medgame.web.library.case_files import read_file
from medgame.web.library.models import Entry, Submission, Upload
from medgame.web.library.rendering import lacking
from medgame.web.library.revisions import add_entry
from medgame.web.library.text import storable

_REMARKS_KEPT = 50


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    patient: str
    opening: str
    decisions: int


def take_cases(owner: User, name: str, content: Iterable[bytes]) -> list[Submission]:
    with _on_disk(name, content) as file:
        reading = read_file(file, name)
    return submit(owner, name, reading.cases, "\n".join(reading.remarks[:_REMARKS_KEPT]))


@transaction.atomic
def submit(owner: User, name: str, cases: list[Case], remarks: str = "") -> list[Submission]:
    upload = Upload.objects.create(owner=owner, name=storable(name), remarks=storable(remarks))
    rows = ({field: storable(text) for field, text in case} for case in cases)
    return Submission.objects.bulk_create(
        (Submission(upload=upload, place=n, case_id=row.pop("id"), **row) for n, row in enumerate(rows, 1)),
        batch_size=100,
    )


def take_game(owner: User, name: str, content: Iterable[bytes]) -> Entry:
    from medgame.export.receiving import receive_game

    unsaved = Entry(id=uuid.uuid4())
    try:
        with _on_disk(name, content) as file:
            return _add(receive_game(file, name, unsaved.folder), owner, "Uploaded", id=unsaved.id)
    except BaseException:
        shutil.rmtree(unsaved.folder, ignore_errors=True)
        raise


def take_example(owner: User, name: str) -> Entry:
    """A teacher has each example once."""
    had = owner.entries.filter(example=name).first()
    return had or _add(load_game(example_folders()[name]), owner, "Added from the examples", example=name)


@cache
def examples() -> list[Example]:
    games = {name: load_game(folder) for name, folder in example_folders().items()}
    return [
        Example(
            name,
            game.storyline.title,
            game.chart.patient.label,
            next((fact.text for fact in game.chart.facts if fact.kind == "complaint"), ""),
            sum(scene.decision is not None for scene in game.storyline.main_scenes()),
        )
        for name, game in games.items()
    ]


def _add(game: Game, owner: User, summary: str, **fields: Any) -> Entry:
    specialty = specialty_of(game.case) or ""
    with transaction.atomic():
        entry = add_entry(game, owner, summary, specialty=specialty, **fields)
        if lacking(game):
            work.remake_assets(entry)
    return entry


@contextmanager
def _on_disk(name: str, content: Iterable[bytes]) -> Iterator[Path]:
    """Under a new name: it becomes the case's id, and a teacher's file may be named for the patient."""
    suffix = PurePath(name).suffix
    with TemporaryDirectory(prefix="medgame-upload-") as folder:
        file = Path(
            folder, f"case-{uuid.uuid4().hex[:8]}{suffix if re.fullmatch(r'.[A-Za-z]{1,9}', suffix) else ''}"
        )
        with file.open("wb") as stream:
            stream.writelines(content)
        yield file
