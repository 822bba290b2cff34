"""The job that a worker runs for each case and author."""

import asyncio
import gzip
import time
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path

from medgame.bench.cases import BenchCase
from medgame.bench.running.direction import Direction
from medgame.bench.running.entrants import Entrant
from medgame.bench.running.narrative import Narration
from medgame.bench.running.recording import Recorder
from medgame.bench.running.storylines import storyline_for
from medgame.bench.runs import REQUESTS_FILE, RESULT_FILE, Cost, Result, author_folder
from medgame.bench.stored import as_lines, write_record
from medgame.errors import CaseError, ModelError
from medgame.jobs.kinds import Json, job
from medgame.llm import AwaitingReplies, ModelUnavailable
from medgame.llm.local_cases import KnownCases, mark_of, trained_cases
from medgame.story.game import Game
from medgame.story.game_file import replace_file, save_game

KIND = "bench-case"


@job(KIND)
def run_case(argument: Json) -> Json:
    """Write the case's result, or return the `exchange:` requests that it waits for."""
    entrant, case = Entrant.model_validate(argument["entrant"]), BenchCase.model_validate(argument["case"])
    try:
        asyncio.run(_run(entrant, case, Path(argument["run"])))
    except AwaitingReplies as waiting:
        return {"awaiting": {str(file): waiting.reasons.get(file, "") for file in waiting.files}}
    return {"awaiting": {}}


async def _run(entrant: Entrant, case: BenchCase, run: Path) -> None:
    author = entrant.author
    folder = author_folder(run, author) / case.id
    async with AsyncExitStack() as stack:
        opening = entrant.open(case.id)
        model = Recorder(await stack.enter_async_context(opening)) if opening else None
        work: Narration | Direction
        if author.track == "narrative":
            work = Narration(case.as_case(), author, entrant.settings, model)
        else:
            try:
                work = Direction(storyline_for(case, run), author, model)
            except CaseError as error:
                reason = f"The offline designer made no storyline to direct. {error}"
                write_record(Result(case=case.id, outcome="refused", reason=reason), folder / RESULT_FILE)
                return
        started = time.monotonic()
        result, game = await _attempt(case, work, model)
        seconds = time.monotonic() - started
    result.cost = model.cost(seconds) if model else Cost(seconds=seconds)
    if result.scored:
        await work.score(result)
    folder.mkdir(parents=True, exist_ok=True)
    if game:
        save_game(game, folder)
    if model:
        result.output_mode = model.output_mode()
        result.learned = _learned_by(entrant.settings.model).likeness(mark_of(case.as_case()))
        requests = as_lines(asked.stored() for asked in model.asked)
        replace_file(folder / REQUESTS_FILE, gzip.compress(requests, mtime=0))
    write_record(result, folder / RESULT_FILE)


@cache
def _learned_by(spec: str) -> KnownCases:
    return KnownCases(trained_cases(spec))


async def _attempt(
    case: BenchCase, work: Narration | Direction, model: Recorder | None
) -> tuple[Result, Game | None]:
    try:
        return Result(case=case.id, outcome="made"), await work.make()
    except CaseError as error:
        return Result(case=case.id, outcome="refused", reason=_cause(error)), None
    except ModelUnavailable:
        raise
    except ModelError as error:
        if model and model.outage:
            return Result(case=case.id, outcome="unanswered", reason=str(model.outage)), None
        # One scene may have failed for good while others wait, and their first tries count too.
        if model and model.awaited:
            raise AwaitingReplies(model.awaited, model.awaited) from None
        return Result(case=case.id, outcome="failed", reason=_cause(error)), None


def _cause(error: Exception) -> str:
    """A last line says what to do next in `make`, which does not hold where a result stands."""
    return str(error).rsplit("\n", 1)[0]
