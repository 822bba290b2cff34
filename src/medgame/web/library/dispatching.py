"""From the table of jobs to the queue. Whenever the server dies, the next one finds the same rows."""

from django import db
from sqlalchemy.exc import SQLAlchemyError

from medgame.jobs.coordinator import Coordinator
from medgame.jobs.stopping import uninterrupted
from medgame.web.library import work
from medgame.web.library.models import UNFINISHED, Job


class Dispatcher:
    """For the server's parent process."""

    def __init__(self, coordinator: Coordinator) -> None:
        self._coordinator = coordinator
        self._handed: set[str] = set()

    def keep(self) -> None:
        """Call it a few times a second. It also keeps the workers alive."""
        try:
            for ended in self._coordinator.collect(self._hand_over()):
                self._handed.discard(ended.id)
                if ended.result is None:
                    with uninterrupted():
                        work.fail(ended.id, ended.fault)
        except (db.OperationalError, db.InterfaceError, SQLAlchemyError):
            # A database that is restarting or busy will have the same rows and jobs afterwards.
            db.connection.close()

    @uninterrupted()
    def _hand_over(self) -> int:
        """Return how many jobs are unfinished."""
        rows = Job.objects.filter(state__in=UNFINISHED).order_by("created").values_list("id", flat=True)
        unfinished = list(map(str, rows))
        self._handed &= set(unfinished)
        for id in unfinished:
            # After a restart each is handed over again, which does nothing if the queue still has it.
            if id not in self._handed:
                self._coordinator.queue.submit(work.QUEUED_KIND, id, {"job": id})
                self._handed.add(id)
        return len(unfinished)
