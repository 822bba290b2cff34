"""Judging one exhibit, in this process or in a worker."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import asdict, dataclass
from pathlib import Path

from medgame.bench.judging.asking import ask_verdict
from medgame.bench.judging.exhibits import Exhibit
from medgame.bench.judging.subjects import Subject
from medgame.bench.judging.trials import TRIALS
from medgame.bench.judging.verdicts import VerdictFolder
from medgame.jobs.kinds import Json, job
from medgame.llm import Model, open_model

KIND = "bench-verdict"


@dataclass(frozen=True)
class JudgeModel:
    spec: str
    base_url: str | None
    concurrency: int
    timeout: float | None

    def open(
        self, job: str = "", tell: Callable[[str], None] = lambda _news: None
    ) -> AbstractAsyncContextManager[Model]:
        return open_model(self.spec, self.base_url, self.concurrency, self.timeout, job=job, notify=tell)


async def judge(exhibit: Exhibit, model: Model, folder: VerdictFolder) -> None:
    folder.put(await ask_verdict(model, folder.name, exhibit.game(), exhibit.subject.track, exhibit.content))


def argument_of(exhibit: Exhibit, model: JudgeModel, folder: VerdictFolder) -> Json:
    return {
        "model": asdict(model),
        "folder": str(folder.path.resolve()),
        "file": str(exhibit.subject.file.resolve()),
        "track": exhibit.subject.track,
        "content": exhibit.content,
        "test": exhibit.trial.name if exhibit.trial else None,
        "seed": exhibit.seed,
    }


@job(KIND)
def judge_in_worker(argument: Json) -> Json:
    track = argument["track"]
    trial = next((trial for trial in TRIALS if (trial.name, trial.track) == (argument["test"], track)), None)
    subject = Subject("", "", track, Path(argument["file"]))
    exhibit = Exhibit(subject, argument["content"], trial, argument["seed"])

    async def work() -> None:
        async with JudgeModel(**argument["model"]).open() as model:
            await judge(exhibit, model, VerdictFolder(Path(argument["folder"])))

    asyncio.run(work())
    return {}
