"""The job in which a model rewrites a scene. Only workers import this."""

import asyncio
from typing import TYPE_CHECKING

from medgame.editing.story import find_scene
from medgame.errors import GameError, ModelError
from medgame.story.game import Game
from medgame.web.editor.models import Note
from medgame.web.editor.notes import REWRITE
from medgame.web.library import offer, work
from medgame.web.library.models import Job
from medgame.web.library.text import storable

if TYPE_CHECKING:
    from medgame.designer.model.rewriting import Revised
    from medgame.llm import Request


@work.kind(REWRITE)
def rewrite(job: Job) -> None:
    from medgame.designer.model.rewriting import rewrite_request, rewritten, unknown_names

    notes = Note.objects.filter(job=job)
    if not (note := notes.first()):
        return
    game = note.revision.game
    if not (scene := find_scene(game, note.scene)):
        raise GameError("That scene is no longer in the game.")
    request = rewrite_request(game, scene, note.text, note.rejections)
    found = [] if job.argument["allow_identifiers"] else _identifiers(game, request.prompt)
    spec = offer.spec_of(job.argument["model"], offer.models())
    if (reply := asyncio.run(_ask(spec, request, only_here=bool(found)))) is None:
        notes.update(identifiers=storable("\n".join(found)))
    elif unknown_names(game, reply):
        raise ModelError("The model's rewrite cites facts or speakers that the game lacks. Try again.")
    else:
        notes.update(rewrite=rewritten(game, scene, reply).model_dump_json(), remark=storable(reply.remark))


async def _ask(spec: str, request: "Request[Revised]", *, only_here: bool) -> "Revised | None":
    """None if the text may not leave this machine, and would have to."""
    from medgame.llm import best_reply, open_model

    async with open_model(spec) as model:
        return None if only_here and model.leaves_machine else await best_reply(model, request)


def _identifiers(game: Game, prompt: str) -> list[str]:
    """The whole prompt is screened: the report, the note, and all that teachers have typed into the game."""
    from medgame.readers.identifiers import find_identifiers

    cast = {character.name for character in game.storyline.cast}
    invented = {name for full in cast for name in (full, full.split(" ")[-1]) if name not in game.case.text}
    found = (each for each in find_identifiers(prompt) if each.text not in invented)
    return list(dict.fromkeys(f"{each.kind}: {' '.join(each.text.split())}" for each in found))
