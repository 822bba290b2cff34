"""The library's jobs, and the one kind of queued job that runs every app's."""

from django.db import connection

from medgame.jobs.kinds import Json, job
from medgame.web.library import making, rendering, work
from medgame.web.library.models import ASSETS, MAKE

work.kind(MAKE)(making.make)
work.kind(ASSETS)(rendering.remake)


@job(work.QUEUED_KIND)
def _run(argument: Json) -> Json:
    try:
        work.run(argument["job"])
    finally:
        connection.close()
    return {}
