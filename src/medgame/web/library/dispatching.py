"""From the table of jobs to the queue. Whenever the server dies, the next one finds the same rows."""

from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from medgame.jobs.coordinator import Coordinator
from medgame.web.library import work
from medgame.web.library.models import UNFINISHED, Job


class Dispatcher:
    """For the server's parent process."""

    def __init__(self, coordinator: Coordinator) -> None:
        self._coordinator = coordinator
        self._handed: set[str] = set()

    def keep(self) -> None:
        """Call it a few times a second. It also keeps the workers alive."""
        rows = Job.objects.filter(state__in=UNFINISHED).order_by("created").values_list("id", flat=True)
        unfinished = list(map(str, rows))
        self._handed &= set(unfinished)
        # A database that is restarting will take the same rows when it is back.
        with suppress(SQLAlchemyError):
            for id in unfinished:
                # After a restart each is handed over again, which does nothing if the queue still has it.
                if id not in self._handed:
                    self._coordinator.queue.submit(work.QUEUED_KIND, id, {"job": id})
                    self._handed.add(id)
        for ended in self._coordinator.collect(len(unfinished)):
            self._handed.discard(ended.id)
            if ended.result is None:
                work.fail(ended.id, ended.fault)
