"""One request for one game and track, and the verdict that its reply amounts to."""

from functools import cache
from string import Template
from typing import Any

from pydantic import BaseModel, Field, create_model, field_validator

from medgame.bench.judging import rubrics
from medgame.bench.judging.passages import Passage, as_text
from medgame.bench.judging.plan_script import plan_passages
from medgame.bench.judging.story_script import story_passages
from medgame.bench.judging.verdicts import StoredVerdict
from medgame.bench.runs import Track
from medgame.llm import BadReply, Model, Request, best_reply
from medgame.llm.errors import PromptTooLong
from medgame.llm.message import digest
from medgame.story.game import Game

_SCALE = f"a whole number from {rubrics.LOWEST} to {rubrics.HIGHEST}"


class Mark(BaseModel):
    reasons: str
    # The range is checked apart from the schema, so that one wild score does not lose the others.
    score: int = Field(description=_SCALE)

    @field_validator("score", mode="before")
    @classmethod
    def _not_a_truth_value(cls, value: object) -> object:
        if isinstance(value, bool):
            raise ValueError(f"give {_SCALE}")
        return value

    @property
    def fault(self) -> str:
        if not rubrics.LOWEST <= self.score <= rubrics.HIGHEST:
            return f"the score must be {_SCALE}"
        return "" if self.reasons.strip() else "the reasons are missing"


def passages_of(game: Game, track: Track) -> list[Passage]:
    return story_passages(game) if track == "narrative" else plan_passages(game)


def report_of(game: Game) -> str:
    return "\n".join(filter(None, (game.case.title, game.case.text)))


def request_for(game: Game, track: Track, content: str) -> Request[BaseModel]:
    """The tag is a digest of the text, so that no text can close its fence.

    It also differs with `content`, so a second sitting for the same text is a new request.
    """
    report, shown = report_of(game), as_text(passages_of(game, track))
    prompt = Template(rubrics.text_of("material")).substitute(
        tag=digest(report, shown, content)[:10],
        report=report,
        game=shown,
        codes=", ".join(indicator.code for indicator in rubrics.indicators(track)),
    )
    return Request("verdict", rubrics.instructions(track), prompt, _reply_type(track), _faults)


async def ask_verdict(model: Model, judge: str, game: Game, track: Track, content: str) -> StoredVerdict:
    verdict = StoredVerdict(
        judge=judge,
        track=track,
        case=game.case.id,
        rubric=rubrics.version(track),
        content=content,
        scores={indicator.code: None for indicator in rubrics.indicators(track)},
    )
    try:
        reply = await best_reply(model, request_for(game, track, content))
    except BadReply as error:
        verdict.fault = " ".join(error.faults[:1]) or str(error)
    except PromptTooLong as error:
        verdict.fault = str(error)
    else:
        verdict.scores = {code: None if mark.fault else mark.score for code, mark in reply}
        verdict.reasons = {code: mark.reasons.encode(errors="replace").decode() for code, mark in reply}
        verdict.fault = " ".join(_faults(reply))
    return verdict


@cache
def _reply_type(track: Track) -> type[BaseModel]:
    fields: dict[str, Any] = {indicator.code: (Mark, ...) for indicator in rubrics.indicators(track)}
    return create_model("Verdict", **fields)


def _faults(reply: BaseModel) -> list[str]:
    return [f"{code}: {mark.fault}." for code, mark in reply if mark.fault]
