"""Feeding cases to the workers a few at a time, and recording what comes back."""

import hashlib
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from medgame.errors import CaseError, MedGameError
from medgame.jobs.batch import making
from medgame.jobs.batch.ledger import Ledger
from medgame.jobs.batch.outcome import Outcome
from medgame.jobs.coordinator import Notify
from medgame.jobs.kinds import Json
from medgame.jobs.queue import Ended
from medgame.jobs.run import Run, open_run
from medgame.jobs.work import Work
from medgame.llm.local import local_path
from medgame.pipeline import Settings
from medgame.pipeline.settings import OFFLINE
from medgame.readers import BadCase, read_cases
from medgame.readers.files import file_id
from medgame.readers.ids import REPEAT_MARK, Ids
from medgame.story.case import Case

STATE_FOLDER = ".batch"
_VERSION = version("medgame")

Listener = Callable[[Outcome, bool], None]
"""Hears of each case's outcome, and whether it stands from an earlier run."""


def run_batch(
    files: list[str],
    folder: Path,
    settings: Settings,
    listener: Listener,
    *,
    shared: bool = False,
    requests_per_minute: float | None = None,
    notify: Notify = lambda _notice: None,
) -> None:
    """Make each case's game in `folder`, unless it is there already from the same case and settings."""
    models = {settings.model, settings.director_model or OFFLINE} - {OFFLINE}
    if shared and any(model.strip().lower().startswith("exchange") for model in models):
        raise MedGameError("With exchange: there is no work for other machines. Leave out --shared.")
    if folder.exists() and not folder.is_dir():
        raise MedGameError(f"{folder} is a file, and a batch needs a folder. Give -o another name.")
    if _shown(place := os.path.realpath(folder)) != place:
        raise MedGameError(f"The path {_shown(place)} is not valid Unicode. Give -o another folder.")
    files = list({os.path.realpath(file): file for file in files}.values())
    state = folder / STATE_FOLDER
    with ExitStack() as stack:
        cases = stack.enter_context(closing(_cases(files)))
        first = list(islice(cases, settings.concurrency))
        # With a model, `--concurrency` is shared among the cases in hand. With none, the cores are the limit.
        at_once = max(len(first), 1) if models else None
        work = Work(
            "batch",
            making.__name__,
            place,
            at_once,
            requests_per_minute,
            one_process=any(map(local_path, models)),
        )
        run = stack.enter_context(open_run(work, state, shared=shared, notify=notify))
        ledger = stack.enter_context(
            closing(Ledger(folder, state / "ledger.sqlite", list(map(_shown, files))))
        )
        each = settings.model_copy(update={"concurrency": settings.concurrency // (at_once or 1)})
        _Batch(Path(place), each, ledger, listener).through(run, chain(first, cases))


def _cases(files: list[str]) -> Generator[tuple[str, Case | BadCase], None, None]:
    with closing(Ids()) as ids:
        for file in files:
            try:
                yield from ((_shown(file), case) for case in read_cases(file, ids))
            except CaseError as error:
                yield _shown(file), BadCase(ids.claim(file_id(file)), _shown(str(error)))


def _shown(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()


@dataclass
class _Batch:
    folder: Path
    settings: Settings
    ledger: Ledger
    listener: Listener

    def through(self, run: Run, cases: Iterator[tuple[str, Case | BadCase]]) -> None:
        for ended in run.leftovers:
            if ended.result:
                self.ledger.record(*self._outcome(ended), position=None)
        jobs = (self._job(case, file, position) for position, (file, case) in enumerate(cases))
        for ended in run.results(making.KIND, filter(None, jobs)):
            self._record(*self._outcome(ended), ended.argument["position"])

    def _job(self, case: Case | BadCase, file: str, position: int) -> tuple[str, Json] | None:
        """A case whose outcome is already known is recorded at once, and has no job."""
        note = None
        if REPEAT_MARK in case.id:
            note = (
                f"An earlier case has the id {case.id.partition(REPEAT_MARK)[0]}, so this one is {case.id}."
            )
        if isinstance(case, BadCase):
            self._record(Outcome(id=case.id, status="refused", file=file, reason=case.reason), "", position)
            return None
        stamp = self._stamp(case)
        earlier_stamp, earlier = self.ledger.standing(case.id) or ("", None)
        if (
            earlier
            and earlier.status in ("made", "refused")
            and earlier_stamp == _settled(stamp, earlier, self.settings.allow_identifiers)
        ):
            self._record(earlier.model_copy(update={"file": file}), earlier_stamp, position, stands=True)
            return None
        if earlier and earlier.status == "made" and earlier.file != file:
            note = (
                note or f"A game from {earlier.file} had this id. If replaced, it is in game.previous.json."
            )
        self.ledger.begin(case.id)
        return case.id, {
            "case": case.model_dump(),
            "folder": str(self.folder / case.id),
            "settings": self.settings.model_dump(mode="json"),
            "file": file,
            "note": note,
            "stamp": stamp,
            "position": position,
        }

    def _outcome(self, job: Ended) -> tuple[Outcome, str]:
        found = job.result or {"id": job.id, "status": "failed", "reason": job.fault}
        outcome = Outcome.model_validate(found | {key: job.argument[key] for key in ("file", "note")})
        return outcome, _settled(
            job.argument["stamp"], outcome, job.argument["settings"]["allow_identifiers"]
        )

    def _record(self, outcome: Outcome, stamp: str, position: int, stands: bool = False) -> None:
        self.ledger.record(outcome, stamp, position)
        self.listener(outcome, stands)

    def _stamp(self, case: Case) -> str:
        settings = self.settings.model_dump_json(
            exclude={"concurrency", "timeout", "allow_identifiers"}, exclude_defaults=True
        )
        return hashlib.sha256((case.model_dump_json() + settings).encode()).hexdigest()


def _settled(stamp: str, outcome: Outcome, allow_identifiers: bool) -> str:
    """A refusal is looked at again after an upgrade, or once identifiers are allowed. A game is not."""
    return stamp if outcome.status == "made" else f"{stamp} {_VERSION} {allow_identifiers}"
