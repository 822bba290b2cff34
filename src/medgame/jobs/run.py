"""Work that ends, such as a batch: its jobs are fed to the workers a few at a time."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from medgame.errors import MedGameError
from medgame.jobs.coordinator import Coordinator, Notify
from medgame.jobs.database import local_database, shared_database
from medgame.jobs.kinds import Json
from medgame.jobs.queue import Ended
from medgame.jobs.stopping import uninterrupted
from medgame.jobs.work import Work

_POLL_SECONDS = 0.05


class Run:
    def __init__(self, coordinator: Coordinator, work: Work) -> None:
        self._coordinator, self._work = coordinator, work
        self._in_hand = 0
        # Unfinished jobs are not resumed from the queue: their case or settings may have changed since.
        coordinator.queue.drop_unfinished()
        self.leftovers = coordinator.queue.ended()
        """Jobs that ended after an earlier run had stopped listening. `results` forgets them."""

    def results(self, kind: str, jobs: Iterable[tuple[str, Json]]) -> Iterator[Ended]:
        """Run each (id, argument), reading `jobs` only as needed, and yield them as they end.

        Ids must differ. A fault that dooms all the jobs is raised.
        """
        forget = partial(self._coordinator.queue.forget, [job.id for job in self.leftovers])
        self._coordinator.patiently(forget)
        self.leftovers = []
        for id, argument in jobs:
            self._coordinator.patiently(partial(self._coordinator.queue.submit, kind, id, argument))
            self._in_hand += 1
            while self._in_hand >= self._most_in_hand():
                yield from self._collect()
        while self._in_hand:
            yield from self._collect()

    def _most_in_hand(self) -> int:
        """Enough that no worker waits for the next job to be submitted."""
        return self._coordinator.capacity * (2 if self._work.at_once else 4)

    def _collect(self) -> Iterator[Ended]:
        before = self._in_hand
        try:
            for job in self._coordinator.collect(self._in_hand):
                if job.dooms_all:
                    raise MedGameError(job.fault)
                self._in_hand -= 1
                yield job
        except MedGameError as error:
            raise MedGameError(
                f"{error}\nThe {self._work.name} stopped. The same command resumes it."
            ) from None
        if self._in_hand == before:
            time.sleep(2 * _POLL_SECONDS)


@contextmanager
def open_run(
    work: Work, state: Path, *, shared: bool = False, notify: Notify = lambda _notice: None
) -> Iterator[Run]:
    """Take charge of `state`, a folder for this work's own files.

    If `shared`, the jobs go through `DATABASE_URL`, and any `medgame worker` may take them.
    """
    database = shared_database() if shared else None
    state.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(state / "lock", timeout=1))
        except Timeout:
            raise MedGameError(
                f"Another {work.name} is writing to {work.folder}. Wait for it, or use another folder."
            ) from None
        queue = _queue_name(state) if shared else "jobs"
        database = database or local_database(state / "jobs.sqlite")
        try:
            with uninterrupted():
                coordinator = Coordinator(database, queue, work, poll_seconds=_POLL_SECONDS, notify=notify)
                stack.enter_context(closing(coordinator))
                stack.callback(_clear_up, coordinator)
                run = Run(coordinator, work)
            yield run
        except DBAPIError as error:
            raise MedGameError(database.explain(error)) from None


def _queue_name(state: Path) -> str:
    """The same on a rerun, but not for a copy of the folder, nor for another machine's of the same path."""
    file = state / "id"
    if not file.exists():
        file.write_text(secrets.token_hex(16), "utf-8")
    return hashlib.sha256(file.read_bytes() + bytes(state.resolve())).hexdigest()[:16]


@uninterrupted()
def _clear_up(coordinator: Coordinator) -> None:
    coordinator.stop_workers()
    with suppress(SQLAlchemyError):
        coordinator.queue.drop_unfinished()
        coordinator.queue.remove()
