"""An example: one request as it is sent, and a reply worth learning. Nothing here needs torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from medgame.bench.stored import Record, parse_lines
from medgame.llm.local_cases import CaseMark, mark_of
from medgame.llm.message import first_message
from medgame.story.data import Data
from medgame.story.game import Game, standing_sign_off
from medgame.training.lessons import lessons
from medgame.training.stages import stage_of

Role = Literal["system", "user", "assistant"]
_ROLES: tuple[Role, ...] = ("system", "user", "assistant")


class Turn(Data):
    role: Role
    content: str


class Example(Record):
    """A line of an examples file. `messages` is in the form that most trainers read."""

    case: CaseMark
    request: str
    """Its name, such as "scene-3"."""
    source: str
    """`reviewed game`, `unreviewed game`, or the teacher model's name."""
    messages: list[Turn]

    @field_validator("messages")
    @classmethod
    def _is_one_exchange(cls, messages: list[Turn]) -> list[Turn]:
        if tuple(turn.role for turn in messages) != _ROLES or not messages[-1].content.strip():
            raise ValueError("it needs a system, a user and an assistant message, in that order")
        return messages

    @property
    def stage(self) -> str:
        return stage_of(self.request)

    @property
    def texts(self) -> tuple[str, str, str]:
        instructions, prompt, reply = (turn.content for turn in self.messages)
        return instructions, prompt, reply


@dataclass(frozen=True)
class Remark:
    """Why something gave no example, or only part of one. Those with one `reason` are counted together."""

    reason: str
    detail: str


def turns(instructions: str, prompt: str, reply: str) -> list[Turn]:
    texts = (instructions, prompt, reply)
    return [Turn(role=role, content=text) for role, text in zip(_ROLES, texts, strict=True)]


def examples_of(game: Game, stages: Sequence[str]) -> Iterator[Example | Remark]:
    """A reply that the pipeline would send back is no example, whoever signed it."""
    mark = mark_of(game.case)
    source = "reviewed game" if standing_sign_off(game) else "unreviewed game"
    for stage in stages:
        for lesson in lessons(game, stage):
            request, message = lesson.request, first_message(lesson.request)
            place = f"{game.case.id} {request.name}"
            if faults := request.check(lesson.reply):
                yield Remark(
                    f"{stage} replies left out, as the pipeline refuses them", f"{place}: {faults[0]}"
                )
                continue
            yield from (Remark(f"{stage} replies kept without {part}", place) for part in lesson.left_out)
            messages = turns(message.instructions, message.prompt, lesson.reply.model_dump_json())
            yield Example(case=mark, request=request.name, source=source, messages=messages)


def read_examples(file: Path) -> Iterator[Example]:
    with file.open("rb") as lines:
        yield from parse_lines(Example, lines, file)
