"""Every save is a revision."""

from typing import Any

from django.db import transaction

from medgame.story.game import Game
from medgame.web.accounts.models import User
from medgame.web.library.models import Entry, Revision, Status
from medgame.web.library.text import folded, storable


class Conflict(Exception):  # noqa: N818
    """Someone else has saved since the revision that this one was based on."""


@transaction.atomic
def add_entry(game: Game, owner: User, summary: str, **fields: Any) -> Entry:
    """The caller puts the game's assets in `entry.folder`."""
    entry = Entry.objects.create(owner=owner, **fields)
    save_revision(entry, 0, game, owner, summary)
    return entry


@transaction.atomic
def save_revision(entry: Entry, base_number: int, game: Game, author: User, summary: str) -> Revision:
    if Entry.objects.select_for_update().get(id=entry.id).head != base_number:
        raise Conflict
    entry.head, entry.status = base_number + 1, Status.DRAFT
    entry.title, entry.diagnosis = storable(game.storyline.title), storable(game.chart.diagnosis.name)
    entry.words = folded(" ".join([entry.title, *game.chart.diagnosis.names, game.case.title, game.case.id]))
    entry.save(update_fields=["head", "status", "title", "diagnosis", "words", "updated"])
    content = game.model_copy(update={"sign_off": None}).model_dump_json()
    return entry.revisions.create(
        number=entry.head, content=content, author=author, summary=storable(summary)
    )
