"""A session for a game's author. The browser holds the attempt, so the server stores nothing."""

import secrets
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from medgame.play import Rules
from medgame.play.attempt import Attempt, PlayError
from medgame.play.rehearsal import up_to
from medgame.story.game import Game
from medgame.web.playing.protocol import read_move, refusal, reply, with_addresses


def preview_session(
    request: HttpRequest, game: Game, *, asset_url: Callable[[str], str], scene: str | None = None
) -> HttpResponse:
    """`asset_url` is given a name such as `assets/1f.svg`. With a `scene`, the attempt opens there."""
    rules = Rules(game)
    try:
        attempt = _moved_on(rules, request) if request.method == "POST" else _opening(rules, scene)
        return reply(with_addresses(rules.view(attempt), asset_url), state=attempt)
    except PlayError as error:
        return refusal(error)


def _opening(rules: Rules, scene: str | None) -> Attempt:
    seed = secrets.randbits(32)
    return up_to(rules, seed, scene) if scene else rules.begin(seed)


def _moved_on(rules: Rules, request: HttpRequest) -> Attempt:
    move = read_move(request)
    if move.state is None:
        raise PlayError("The preview has lost its place. Reload the page.")
    return rules.act(move.state, move.action) if move.action else move.state
