"""Getting a verdict on everything that lacks one. Each is stored as it comes, so a rerun resumes."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from medgame.bench.judging import job, rubrics
from medgame.bench.judging.asking import report_of
from medgame.bench.judging.exhibits import Exhibit
from medgame.bench.judging.hearings import Hearing
from medgame.bench.judging.verdicts import StoredVerdict, VerdictFolder
from medgame.bench.stored import BenchError
from medgame.llm import Model, gather
from medgame.llm.local import local_path
from medgame.pipeline.screening import IdentifiersFound, screen
from medgame.story.game_file import load_game

_VERDICTS_BETWEEN_NEWS = 50


def stored_verdicts(exhibits: Iterable[Exhibit], folder: VerdictFolder) -> dict[str, StoredVerdict]:
    found = (folder.get(rubrics.version(exhibit.subject.track), exhibit.content) for exhibit in exhibits)
    return {verdict.content: verdict for verdict in found if verdict}


def _unjudged(exhibits: Collection[Exhibit], folder: VerdictFolder) -> list[Exhibit]:
    """In the order of their digests, which says nothing of authors or tests.

    What is unscored is read again, since the reply's file may have been mended.
    """
    done = {content for content, verdict in stored_verdicts(exhibits, folder).items() if verdict.whole}
    waiting = {exhibit.content: exhibit for exhibit in exhibits if exhibit.content not in done}
    return [waiting[content] for content in sorted(waiting)]


@dataclass(frozen=True)
class Sitting:
    games: Path
    judge: job.JudgeModel
    name: str | None
    allow_identifiers: bool
    tell: Callable[[str], None]

    def hear(self, hearing: Hearing, *, shared: bool, requests_per_minute: float | None) -> VerdictFolder:
        """Workers are started only to share the work or its rate limit. Verdicts need none to be durable."""
        in_workers = shared or requests_per_minute is not None
        provider = self.judge.spec.partition(":")[0].strip().lower()
        if provider == "offline":
            raise BenchError("Judging needs a model. Give --model PROVIDER:NAME, or exchange:DIR for a chat.")
        if in_workers and provider == "exchange":
            raise BenchError("With exchange: there is no use for --shared or --requests-per-minute.")
        folder, waiting = asyncio.run(self._start(hearing, judge_here=not in_workers))
        if in_workers and waiting:
            self._in_workers(waiting, folder, shared, requests_per_minute)
        return folder

    async def _start(self, hearing: Hearing, judge_here: bool) -> tuple[VerdictFolder, list[Exhibit]]:
        async with self.judge.open(f"{self.games.resolve()} {hearing.name}", self.tell) as model:
            folder = VerdictFolder.of(self.games, self.name or self._default_name(model))
            waiting = _unjudged(hearing.exhibits, folder)
            if model.leaves_machine and not self.allow_identifiers:
                _screen(waiting)
            folder.seat(model.name, {exhibit.subject.track for exhibit in hearing.exhibits})
            if judge_here:
                await self._here(waiting, model, folder)
        return folder, waiting

    def _default_name(self, model: Model) -> str:
        """Every exchange has the same name, and two folders are two judges."""
        if model.name != "exchange":
            return model.name
        return f"exchange-{Path(self.judge.spec.partition(':')[2].strip()).resolve().name}"

    async def _here(self, waiting: list[Exhibit], model: Model, folder: VerdictFolder) -> None:
        slots, done = asyncio.Semaphore(self.judge.concurrency), count(1)

        async def judge(exhibit: Exhibit) -> None:
            async with slots:
                await job.judge(exhibit, model, folder)
            self._count(next(done), len(waiting))

        await gather(map(judge, waiting))
        self.tell(f"Used {model.usage}.")

    def _in_workers(
        self, waiting: list[Exhibit], folder: VerdictFolder, shared: bool, requests_per_minute: float | None
    ) -> None:
        from medgame.jobs.run import open_run
        from medgame.jobs.work import Work

        at_once = min(self.judge.concurrency, len(waiting))
        is_local = local_path(self.judge.spec) is not None
        work = Work(
            "benchmark",
            job.__name__,
            str(self.games.resolve()),
            1 if is_local else at_once,
            requests_per_minute,
            one_process=is_local,
        )
        jobs = ((exhibit.content, job.argument_of(exhibit, self.judge, folder)) for exhibit in waiting)
        faults = []
        with open_run(work, folder.path / ".jobs", shared=shared, notify=self.tell) as run:
            for number, ended in enumerate(run.results(job.KIND, jobs), 1):
                faults += [ended.fault] * (ended.result is None)
                self._count(number, len(waiting))
        if faults:
            raise BenchError(f"{faults[0]}\nThe same command asks again for the {len(faults)} that failed.")

    def _count(self, done: int, total: int) -> None:
        if done % _VERDICTS_BETWEEN_NEWS == 0:
            self.tell(f"{done:,} of {total:,} judged")


def _screen(exhibits: Iterable[Exhibit]) -> None:
    for file in dict.fromkeys(exhibit.subject.file for exhibit in exhibits):
        try:
            screen(report_of(load_game(file)))
        except IdentifiersFound as error:
            raise IdentifiersFound(f"{file}: {error}") from error
