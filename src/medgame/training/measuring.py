"""How often a model's first reply at one stage is valid, with nothing to hold it to the schema."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from medgame.bench.runs import read_outputs
from medgame.llm import Request, gather, open_model
from medgame.llm.asking import Asker, read_try
from medgame.llm.errors import BadReply, PromptTooLong
from medgame.llm.local import Local
from medgame.llm.local_cases import KnownCases, mark_of, trained_cases
from medgame.llm.message import digest, first_message
from medgame.pipeline.screening import screen
from medgame.reporting.spreadsheet import Cell, csv_bytes
from medgame.story.case import Case
from medgame.story.game import Game
from medgame.story.game_file import load_game
from medgame.training.collecting import is_run
from medgame.training.examples import Remark
from medgame.training.games import games_in
from medgame.training.lessons import lessons
from medgame.training.stages import ONLY_FROM_A_TEACHER, TrainingError
from medgame.training.tally import Tally

LEVELS = ("JSON", "Schema", "Strict")


@dataclass(frozen=True)
class Question:
    case: Case
    request: Request[Any]


@dataclass(frozen=True)
class Scored:
    question: Question
    passed: tuple[bool, bool, bool]
    """Each of `LEVELS`."""
    fault: str
    reply: str = ""


@dataclass(frozen=True)
class Measured:
    model: str
    scores: list[Scored]

    def passed(self, level: int) -> list[bool]:
        return [score.passed[level] for score in self.scores]


def draw_questions(
    sources: Sequence[Path], stage: str, models: Sequence[str], most: int | None, tally: Tally
) -> list[Question]:
    """One request for each case, so that they are independent, and none that any of the models learned."""
    if stage in ONLY_FROM_A_TEACHER:
        raise TrainingError(
            f"The {stage} stage cannot be rebuilt from a game. `medgame bench run` covers it."
        )
    learned = KnownCases(mark for model in models for mark in trained_cases(model))
    questions: dict[str, Question] = {}
    for game in (game for source in sources for game in _games(source)):
        if isinstance(game, Remark):
            tally.note(game)
            continue
        key = digest(game.case.text)
        if likeness := learned.likeness(mark_of(game.case)):
            tally.note(Remark(f"games left out for a training case's {likeness}", game.case.id))
        elif key not in questions and (found := lessons(game, stage)):
            questions[key] = Question(game.case, found[int(key, 16) % len(found)].request)
    if not questions:
        raise TrainingError("\n  ".join([f"No game there has a {stage} request to measure.", *tally.lines()]))
    return [questions[key] for key in sorted(questions)[:most]]


def _games(source: Path) -> Iterator[Game | Remark]:
    if not is_run(source):
        yield from games_in(source)
        return
    for output in read_outputs(source):
        if output.case.split != "test":
            yield Remark("outputs left out, as they are of the training split", output.case.id)
        elif output.game_file:
            yield load_game(output.game_file)


def measure(
    questions: list[Question],
    spec: str,
    base_url: str | None,
    allow_identifiers: bool,
    max_tokens: int | None,
    progress: Callable[[str], None],
) -> Measured:
    async def ask_all() -> Measured:
        async with open_model(spec, base_url, job="measure", notify=progress, constrained=False) as model:
            if model.leaves_machine and not allow_identifiers:
                screen(*(text for one in questions for text in (one.case.title, one.case.text)))
            if max_tokens and isinstance(model, Local):
                model.longest_reply = max_tokens
            done = 0

            async def ask(question: Question) -> Scored:
                nonlocal done
                scored = await _score(model, question)
                done += 1
                progress(f"{model.name}: {done} of {len(questions)}")
                return scored

            return Measured(model.name, await gather(map(ask, questions)))

    return asyncio.run(ask_all())


async def _score(model: Asker, question: Question) -> Scored:
    """A request that the model refuses, or cannot hold, counts against it."""
    try:
        completion = await model.reply_to(first_message(question.request))
    except (BadReply, PromptTooLong) as error:
        return Scored(question, (False, False, False), str(error))
    tried = read_try(completion, question.request)
    passed = (tried.reading.is_json, tried.reading.value is not None, not tried.faults)
    return Scored(question, passed, next(iter(tried.faults), ""), completion.text)


def spreadsheet(measured: list[Measured]) -> bytes:
    rows: list[list[Cell]] = [["model", "case", "request", *map(str.lower, LEVELS), "fault", "reply"]]
    rows += [
        [one.model, s.question.case.id, s.question.request.name, *s.passed, s.fault, s.reply]
        for one in measured
        for s in one.scores
    ]
    return csv_bytes(rows)
