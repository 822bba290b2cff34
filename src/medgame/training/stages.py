"""The kinds of request that the two engines make."""

from collections.abc import Sequence
from typing import Literal

from medgame.errors import MedGameError
from medgame.story.game import Method

Engine = Literal["designer", "director"]

STAGES: dict[tuple[Engine, Method], tuple[str, ...]] = {
    ("designer", "staged"): ("chart", "outline", "scene", "debrief", "answer", "review", "mend", "translate"),
    ("designer", "one-shot"): ("game",),
    ("director", "staged"): ("shots",),
    ("director", "one-shot"): ("plan",),
}
ONLY_FROM_A_TEACHER = ("review", "mend", "translate")
"""A finished game keeps no trace of these. From sound games alone, a critic would learn never to object."""


class TrainingError(MedGameError):
    """Examples cannot be made, trained on or measured as asked."""


def stage_of(request_name: str) -> str:
    return request_name.partition("-")[0]


def choose_stages(engine: Engine | None, method: Method | None, named: Sequence[str] = ()) -> list[str]:
    """Those `named`, or else all of the engine's under the method, which is staged unless it is given."""
    method = method or (None if named else "staged")
    fitting = [
        stage
        for (its_engine, its_method), stages in STAGES.items()
        if engine in (None, its_engine) and method in (None, its_method)
        for stage in stages
    ]
    if wrong := [name for name in named if name not in fitting]:
        raise TrainingError(f"--stage must be one of {', '.join(fitting)}, not {wrong[0]!r}.")
    return [stage for stage in fitting if stage in named or not named]
