"""What the hosted player and a session's address say to each other.

A GET asks where the attempt stands. A POST is a `Move`. Both are answered by `reply`, or by a `refusal`.
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import Field, ValidationError
from pydantic_core import to_json

from medgame.play.attempt import Action, Ask, Attempt, PlayError
from medgame.play.view import View
from medgame.story.data import Data

Json = dict[str, Any]
_ASSET_FIELDS = {"file", "portrait", "voice"}
# The other parts of a view name no asset, and are most of its size.
_WITHOUT_ASSETS = {"log", "catalogue", "measurements", "sources", "decisions"}


class Move(Data):
    step: int = Field(ge=0, lt=2**31)
    """The `step` of the view that the learner was looking at."""
    action: Action | None = None
    state: Attempt | None = None
    """For a session that stores nothing: the `state` of its last reply."""


def read_move(request: HttpRequest) -> Move:
    try:
        move = Move.model_validate_json(request.body)
    except ValidationError as error:
        raise PlayError("The server could not read that step. Reload the page.") from error
    if isinstance(move.action, Ask):
        # Pasted text can hold a NUL, which PostgreSQL cannot.
        move.action = Ask(text=move.action.text.replace("\0", " "))
    return move


def with_addresses(view: View, asset_url: Callable[[str], str]) -> Json:
    """The view as JSON, with an address in place of each asset's name."""
    shown = view.model_dump(mode="json")
    parts: list[Any] = [shown]
    while parts:
        part = parts.pop()
        if isinstance(part, list):
            parts += part
        elif isinstance(part, dict):
            for name, value in part.items():
                if name in _ASSET_FIELDS and value:
                    part[name] = asset_url(value)
                elif name not in _WITHOUT_ASSETS and isinstance(value, list | dict):
                    parts.append(value)
    return shown


def reply(view: Json, *, moved_on: bool = False, state: Attempt | None = None) -> HttpResponse:
    """`moved_on` says that the move was not taken, because another had been."""
    return _json({"view": view, "moved_on": moved_on, "state": state}, 200)


def refusal(error: PlayError) -> HttpResponse:
    return _json({"error": str(error)}, 422)


def _json(content: Json, status: int) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(to_json(content), content_type="application/json", status=status, headers=headers)
