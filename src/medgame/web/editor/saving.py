"""Making a revision of an edit, on top of whatever others have saved meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from medgame.editing import Change, difference
from medgame.editing.merging import merge
from medgame.editing.settling import Edit
from medgame.story.game import Game
from medgame.web.accounts.models import User
from medgame.web.library.models import Entry, Revision
from medgame.web.library.revisions import Conflict, save_revision
from medgame.web.library.work import remake_assets


@dataclass(frozen=True)
class Saved:
    revision: Revision
    notes: list[str]


def save_edit(
    entry: Entry, base: Revision, edit: Edit, author: User, choices: Mapping[str, str], summary: str = ""
) -> Saved | None:
    """None if nothing differs from the latest revision. Raises `Clashes`, as `merge` does."""
    while True:
        entry.refresh_from_db()
        head, merged = entry.latest(), edit
        if head.number != base.number:
            joined = merge(base.game, edit.game, head.game, choices)
            notice = f"Your changes were added to those that {others_since(entry, base)} saved meanwhile."
            merged = Edit(joined.game, [notice, *edit.notes, *joined.notes])
        if not (changes := difference(head.game, merged.game)):
            return None
        try:
            revision = save_game(entry, head, merged.game, author, summary or _summary(changes))
        except Conflict:
            continue
        return Saved(revision, merged.notes)


def save_game(entry: Entry, head: Revision, game: Game, author: User, summary: str) -> Revision:
    """The revision is stored without any asset that it outdates, so none plays until it is remade."""
    from medgame.media.refreshing import replanned

    if game.plan.tasks:
        game = replanned(game, entry.folder, {})
    with transaction.atomic():
        revision = save_revision(entry, head.number, game, author, summary)
        if any(task.id not in game.assets for task in game.plan.tasks):
            remake_assets(entry)
    return revision


def others_since(entry: Entry, base: Revision) -> str:
    later = entry.revisions.filter(number__gt=base.number).order_by("number")
    return " and ".join(dict.fromkeys(later.values_list("author__name", flat=True)))


def _summary(changes: list[Change]) -> str:
    first, more = changes[0], len(changes) - 1
    summary = f"{first.kind.capitalize()} {first.place[0].lower()}{first.place[1:]}"
    return f"{summary}, and {more} more" if more else summary
