"""The server's queue, which keeps its jobs from one start to the next."""

import os

from medgame.home import home
from medgame.jobs.coordinator import Coordinator, Notify
from medgame.jobs.database import local_database, shared_database
from medgame.jobs.work import Work

_NAME = "server"


def coordinate(module: str, at_once: int, requests_per_minute: float | None, notify: Notify) -> Coordinator:
    """For the server's parent process. `module` registers the kinds of job."""
    folder = home(_NAME)
    work = Work(
        _NAME, module, str(folder.parent.resolve()), at_once, requests_per_minute, folder_is_home=True
    )
    database = shared_database() if os.environ.get("DATABASE_URL") else local_database(folder / "jobs.sqlite")
    return Coordinator(database, _NAME, work, notify=notify)
