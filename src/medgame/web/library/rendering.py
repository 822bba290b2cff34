"""The job that makes the assets which an entry's latest revision lacks."""

import asyncio
import shutil
from typing import TYPE_CHECKING

from django.db import transaction

from medgame.story.game import Game
from medgame.story.plan import Medium, medium_of
from medgame.web.library import offer
from medgame.web.library.models import Entry, Job

if TYPE_CHECKING:
    from medgame.media import Tools


def remake(job: Job) -> None:
    """An edit that arrives meanwhile wins, and the job goes on to that revision."""
    assert job.entry
    entries, folder = Entry.objects.filter(id=job.entry.id), job.entry.folder
    while entry := entries.first():
        revision = entry.latest()
        game = _rendered(entry, revision.game, job.argument["allow_identifiers"])
        with transaction.atomic():
            if entries.select_for_update().filter(head=revision.number).first():
                entry.revisions.filter(id=revision.id).update(content=game.model_dump_json())
                return
    shutil.rmtree(folder, ignore_errors=True)


def lacking(game: Game) -> set[Medium]:
    return {medium_of(task) for task in game.plan.tasks if task.id not in game.assets}


def _rendered(entry: Entry, game: Game, allow_identifiers: bool) -> Game:
    from medgame.media.refreshing import rendered, replanned, texts_sent
    from medgame.pipeline.screening import screen

    game = replanned(game, entry.folder, {})
    tools = _tools(entry, game)
    missing = [task for task in game.plan.tasks if task.id not in game.assets]
    if not allow_identifiers:
        screen(*texts_sent(game.plan.model_copy(update={"tasks": missing}), tools))
    return asyncio.run(rendered(game, entry.folder, tools))


def _tools(entry: Entry, game: Game) -> "Tools":
    """A game file never chooses a hosted tool, and never loses another tool's assets to this server's."""
    from medgame.media import ToolChoice, choose_tools

    made = {(medium_of(t), game.assets[t.id].made_by) for t in game.plan.tasks if t.id in game.assets}
    specs: dict[str, str] = {}
    wanted = set[Medium]()
    for medium in lacking(game):
        offered = offer.tools(medium)
        if chosen := entry.tools.get(medium):
            specs[medium] = offer.spec_of(chosen, offered)
            wanted.add(medium)
        elif {offer.BUILTIN, *(tool for kind, tool in made if kind == medium)} == {offer.BUILTIN}:
            wanted |= {medium for choice in offered if choice.key == offer.BUILTIN}
    tools = choose_tools(frozenset(wanted), ToolChoice(**specs), game.storyline.language)
    return {medium: tool for medium, tool in tools.items() if medium in wanted}
