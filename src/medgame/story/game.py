"""The game file, its version and its sign-off."""

import hashlib
import json
from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime

from medgame.story.case import Case
from medgame.story.chart import Chart
from medgame.story.data import Data, Id
from medgame.story.finding import Finding
from medgame.story.plan import Asset, Plan
from medgame.story.storyline import Storyline

FORMAT = 1
Method = Literal["staged", "one-shot"]


class MadeBy(Data):
    """What made the story and the plan. Each asset names its own tool."""

    version: str = ""
    """The version of MedGame."""
    designer: str = ""
    """`offline`, or the model's name."""
    director: str = ""
    method: Method | None = None


class SignOff(Data):
    """A clinician's approval of one content. It counts only until that content is edited."""

    name: str
    at: AwareDatetime
    digest: str = ""
    """SHA-256 of the case, chart and storyline that were approved. It reveals an edit, not a forgery."""


class Game(Data):
    """The content of `game.json`."""

    format: Literal[1] = 1
    case: Case
    chart: Chart
    storyline: Storyline
    plan: Plan = Plan()
    assets: dict[Id, Asset] = {}
    """By task id. A task with none has not been made, and the game plays without it."""
    made_by: MadeBy = MadeBy()
    findings: list[Finding] = []
    """Doubts raised while it was made that checks cannot find again, such as the critic's."""
    sign_off: SignOff | None = None


def content_digest(game: Game) -> str:
    """Identify what a clinician vouches for. Drawings, speech and clips can be remade without changing it."""
    # Defaults are left out so that a field added to the format does not void every sign-off.
    content = game.model_dump(mode="json", include={"case", "chart", "storyline"}, exclude_defaults=True)
    # These two default to the curated lists, which may grow.
    for name in ("cast", "rooms"):
        parts = getattr(game.storyline, name)
        content["storyline"][name] = [part.model_dump(exclude_defaults=True) for part in parts]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def signed(game: Game, name: str, at: datetime) -> Game:
    return game.model_copy(update={"sign_off": SignOff(name=name, at=at, digest=content_digest(game))})


def standing_sign_off(game: Game) -> SignOff | None:
    """The sign-off, unless the content has changed since."""
    return game.sign_off if game.sign_off and game.sign_off.digest == content_digest(game) else None
