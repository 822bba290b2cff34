"""The server's queue. Importing this loads no database library, so a web process starts quickly."""

import os
import threading
import uuid
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from medgame.home import home
from medgame.jobs.kinds import Json
from medgame.jobs.work import Work

if TYPE_CHECKING:
    from medgame.jobs.coordinator import Coordinator
    from medgame.jobs.database import Database
    from medgame.jobs.queue import JobQueue

_NAME = "server"
_connecting = threading.Lock()


def coordinate(
    module: str, at_once: int, requests_per_minute: float | None, notify: Callable[[str], None]
) -> "Coordinator":
    """For the parent process, before any web process starts. `module` registers the kinds of job."""
    from medgame.jobs.coordinator import Coordinator

    folder = str(home(_NAME).parent.resolve())
    work = Work(_NAME, module, folder, at_once, requests_per_minute, folder_is_home=True)
    return Coordinator(_database(), _NAME, work, notify=notify)


def submit(kind: str, argument: Json, id: str | None = None) -> None:
    """Queue a job, from any thread. If the queue still has a job with this `id`, nothing is added."""
    with _connecting:
        queue = _queue()
    queue.submit(kind, id or uuid.uuid4().hex, argument)


@cache
def _queue() -> "JobQueue":
    from medgame.jobs.queue import JobQueue

    return JobQueue(_database(), _NAME)


def _database() -> "Database":
    from medgame.jobs.database import local_database, shared_database

    if os.environ.get("DATABASE_URL", "").strip():
        return shared_database()
    return local_database(home(_NAME) / "jobs.sqlite")
