"""The one process in charge of a queue: it keeps this machine's workers, and invites other machines."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from medgame.jobs.database import Database, OutageWatch
from medgame.jobs.pool import Pool, machine_of
from medgame.jobs.queue import Ended, JobQueue
from medgame.jobs.roster import BEAT_SECONDS, Posting, Roster
from medgame.jobs.stopping import uninterrupted
from medgame.jobs.work import Work, cores

Notify = Callable[[str], None]


class Coordinator:
    """Jobs that an earlier coordinator left in the queue go on. Close it to stop the workers."""

    def __init__(
        self,
        database: Database,
        queue: str,
        work: Work,
        *,
        poll_seconds: float = 0.25,
        notify: Notify = lambda _notice: None,
    ) -> None:
        processes = _processes(work)
        self.jobs_per_worker = work.at_once // processes if work.at_once and processes else 1
        self.guests: list[str] = []
        """The worker processes of other machines."""
        self._posting = Posting(queue, work, processes, secrets.token_hex(16))
        self._database, self._roster, self._notify = database, Roster(database), notify
        self._closing = threading.Event()
        with ExitStack() as stack:
            stack.callback(database.close)
            database.prepare()
            self.queue = stack.enter_context(closing(JobQueue(database, queue)))
            self.queue.open(self.jobs_per_worker, poll_seconds)
            self._dismiss_earlier_workers()
            self._pool = stack.enter_context(closing(Pool(database, self._posting)))
            self._stack = stack.pop_all()
        self._invited = False

    def collect(self, jobs_waiting: int | None = None) -> Iterator[Ended]:
        """Keep the workers alive and yield the jobs that have ended. Call it often; it does not block.

        A job is forgotten only once the caller comes back for the next, so a crash loses no result.
        """
        if self._database.is_shared and not self._invited:
            self._invite()
        ended: list[Ended] = []
        with uninterrupted(), self._database.may_be_away():
            ended = self.queue.ended()
        for job in ended:
            yield job
            self.patiently(partial(self.queue.forget, [job.id]))
            self._pool.note_progress()
        with uninterrupted():
            self._pool.keep(None if jobs_waiting is None else jobs_waiting - len(ended))

    @property
    def capacity(self) -> int:
        """How many jobs all the machines can run at once."""
        return (self._pool.size + len(self.guests)) * self.jobs_per_worker

    def patiently(self, change: Callable[[], None]) -> None:
        while True:
            with uninterrupted(), self._database.may_be_away():
                return change()
            time.sleep(BEAT_SECONDS)

    def stop_workers(self) -> None:
        self._closing.set()
        self._pool.close()

    @uninterrupted()
    def close(self) -> None:
        self.stop_workers()
        self._stack.close()

    def _dismiss_earlier_workers(self) -> None:
        """Those of a coordinator that was killed may live on elsewhere. Each stops at its next heartbeat."""
        self._roster.withdraw(self._posting.queue)
        if earlier := self._roster.living(self._posting.queue):
            self._roster.strike(earlier)
            if self._database.is_shared:
                time.sleep(2 * BEAT_SECONDS)

    def _invite(self) -> None:
        self._invited = True
        Path(self._posting.work.folder).mkdir(parents=True, exist_ok=True)
        self._posting.marker.write_text(self._posting.token, "utf-8")
        self._stack.callback(self._posting.marker.unlink, missing_ok=True)
        # The caller may be busy for longer than a lease, as when it reads a slow input.
        beat = threading.Thread(target=self._beat, daemon=True)
        beat.start()
        self._stack.callback(beat.join, 5 * BEAT_SECONDS)

    def _beat(self) -> None:
        watch = OutageWatch(self._database, self._notify)
        while not self._closing.is_set():
            with watch.visit():
                self._roster.post(self._posting)
                self._count_guests()
            self._closing.wait(BEAT_SECONDS)
        with suppress(SQLAlchemyError):
            self._roster.withdraw(self._posting.queue)
            self._roster.strike(self.guests)

    def _count_guests(self) -> None:
        living = self._roster.living(self._posting.queue)
        guests = [name for name in living if machine_of(name) != self._pool.name]
        before, now = set(map(machine_of, self.guests)), set(map(machine_of, guests))
        self.guests = guests
        for machine in now - before:
            self._notify(f"A worker on {machine_of(machine)} has joined.")
        for machine in before - now:
            self._notify(f"A worker on {machine_of(machine)} has left. Others take over what it had begun.")


def _processes(work: Work) -> int | None:
    """DBOS gives each process the same number of jobs, and together they must come to `at_once`."""
    if work.one_process:
        return 1
    return work.at_once and max(count for count in range(1, cores() + 1) if work.at_once % count == 0)
