"""Handing each author's unfinished cases to the workers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from medgame.bench.cases import BenchCase
from medgame.bench.running import job
from medgame.bench.running.choosing import keep_cases, screen_cases, with_earlier_cases
from medgame.bench.running.entrants import Entrant, Wishes, enrol, entrants_of
from medgame.bench.running.storylines import copy_storylines
from medgame.bench.runs import Author, Result, author_folder, read_result
from medgame.bench.stored import BenchError
from medgame.errors import MedGameError
from medgame.jobs.queue import Ended
from medgame.jobs.run import open_run
from medgame.jobs.work import Work
from medgame.pipeline.settings import OFFLINE

_STATE_FOLDER = ".run"


@dataclass
class Standing:
    """How far one author has come with the cases that were asked for."""

    author: Author
    counts: Counter[str] = field(default_factory=Counter)
    """By outcome, and `awaiting`, `unfinished` and `no storyline`."""
    results: list[Result] = field(default_factory=list)
    awaited: dict[Path, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """Faults that the same command may get past."""


@dataclass(frozen=True)
class Dispatch:
    run: Path
    wishes: Wishes
    shared: bool = False
    requests_per_minute: float | None = None
    progress: Callable[[Standing], None] = lambda _standing: None
    notify: Callable[[str], None] = lambda _notice: None

    def through(self, cases: list[BenchCase], finished: Callable[[Standing], None]) -> None:
        """One author at a time, so that each has its provider, or the machine's memory, to itself."""
        entrants = self._admitted(cases)
        with_earlier_cases(cases, self.run)
        (self.run / _STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.run / _STATE_FOLDER / "authors.lock").acquire(timeout=1)
        except Timeout:
            raise BenchError(f"Another command is running in {self.run}. Wait for it to end.") from None
        with lock:
            enrol([entrant.author for entrant in entrants], self.run, self.notify)
            keep_cases(with_earlier_cases(cases, self.run), self.run)
            for entrant in entrants:
                finished(self._standing(entrant, cases))

    def _admitted(self, cases: list[BenchCase]) -> list[Entrant]:
        entrants, source = entrants_of(self.wishes), self.wishes.storylines
        if self.shared and any(entrant.provider == "exchange" for entrant in entrants):
            raise BenchError("With exchange: there is no work for other machines. Leave out --shared.")
        if source and "direction" not in self.wishes.tracks:
            raise BenchError("--storylines is for the direction track. Leave it out, or add that track.")
        coming = [
            author_folder(self.run, e.author).resolve() for e in entrants if e.author.track == "narrative"
        ]
        if source and source.resolve() not in coming and not any((source / c.id).is_dir() for c in cases):
            raise BenchError(
                f"{source} has no game of these cases. Give --storylines an author's folder, such as "
                f"{self.run / 'narrative' / OFFLINE}, or the folder of a batch."
            )
        if any(entrant.leaves_machine for entrant in entrants) and not self.wishes.settings.allow_identifiers:
            screen_cases(cases)
        return entrants

    def _standing(self, entrant: Entrant, cases: list[BenchCase]) -> Standing:
        standing, given = Standing(entrant.author), cases
        if entrant.author.track == "direction" and self.wishes.storylines:
            given = copy_storylines(self.wishes.storylines, cases, self.run)
            standing.counts["no storyline"] = len(cases) - len(given)
        left = []
        for case in given:
            result = read_result(author_folder(self.run, entrant.author) / case.id)
            # A failure stands, since asking until a model succeeds would flatter it.
            if result and result.outcome != "unanswered":
                _count(result, standing)
            else:
                left.append(case)
        try:
            if left:
                self._hand_out(entrant, left, standing)
        except MedGameError as error:
            standing.problems.append(str(error))
        standing.counts["unfinished"] = len(cases) - standing.counts.total()
        return standing

    def _hand_out(self, entrant: Entrant, cases: list[BenchCase], standing: Standing) -> None:
        concurrency, place = entrant.settings.concurrency, str(self.run.resolve())
        at_once = {OFFLINE: None, "local": 1}.get(entrant.provider, min(concurrency, len(cases)))
        each = entrant.settings.model_copy(update={"concurrency": concurrency // (at_once or 1)})
        argument = {
            "run": place,
            "entrant": entrant.model_dump() | {"settings": each.model_dump(mode="json")},
        }
        local = entrant.provider == "local"
        work = Work("benchmark", job.__name__, place, at_once, self.requests_per_minute, one_process=local)
        self.progress(standing)
        with open_run(work, self.run / _STATE_FOLDER, shared=self.shared, notify=self.notify) as run:
            for ended in run.results(job.KIND, ((c.id, argument | {"case": c.model_dump()}) for c in cases)):
                self._take(ended, standing)
                self.progress(standing)

    def _take(self, ended: Ended, standing: Standing) -> None:
        if ended.result is None:
            standing.problems.append(f"{ended.id}: {ended.fault}")
        elif awaited := ended.result["awaiting"]:
            standing.counts["awaiting"] += 1
            standing.awaited |= {Path(file): reason for file, reason in awaited.items()}
        elif result := read_result(author_folder(self.run, standing.author) / ended.id):
            _count(result, standing)


def _count(result: Result, standing: Standing) -> None:
    standing.counts[result.outcome] += 1
    standing.results.append(result)
    if result.outcome == "unanswered":
        standing.problems.append(f"{result.case}: {result.reason}")
