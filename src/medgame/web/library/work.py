"""Durable jobs. A view only writes a row, so a job begins or not with the view's own transaction."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, TypeVar

from django import db

from medgame.errors import MedGameError
from medgame.web.library.advice import for_a_teacher
from medgame.web.library.models import ASSETS, UNFINISHED, Entry, Job, State
from medgame.web.library.text import storable

QUEUED_KIND = "studio"
_STEPS_KEPT = 40
_UNEXPECTED = "Something went wrong on the server. Try again; if it happens again, its log has the cause."

T = TypeVar("T")
Work = Callable[[Job], None]
Report = Callable[[str], None]
_kinds: dict[str, Work] = {}


class Withdrawn(Exception):  # noqa: N818
    """The job was stopped, or another run of it has ended."""


def kind(name: str) -> Callable[[Work], Work]:
    """Register work, in an app's `jobs.py`. It may run twice. A `MedGameError` becomes the job's fault."""

    def register(work: Work) -> Work:
        _kinds[name] = work
        return work

    return register


def start(name: str, entry: Entry, **argument: Any) -> Job:
    return Job.objects.create(kind=name, entry=entry, argument=argument)


def remake_assets(entry: Entry, *, allow_identifiers: bool = False) -> None:
    """Make the assets that the latest revision lacks. They join that revision."""
    entry.jobs.filter(kind=ASSETS).exclude(state=State.RUNNING).delete()
    start(ASSETS, entry, allow_identifiers=allow_identifiers)


def run(id: str) -> None:
    from medgame.jobs.kinds import hand_back_if_unable

    unfinished = Job.objects.filter(id=id, state__in=UNFINISHED)
    if not unfinished.update(state=State.RUNNING, steps=[]) or not (job := unfinished.first()):
        return
    try:
        _kinds[job.kind](job)
    except Withdrawn:
        pass
    except (MedGameError, OSError) as error:
        hand_back_if_unable(error)
        fail(id, str(error))
    except Exception:
        # A job that was withdrawn finds its rows and files gone, which is no fault.
        if fail(id, _UNEXPECTED):
            logging.getLogger("django").exception("The job %s (%s) failed", id, job.kind)
    else:
        unfinished.update(state=State.DONE)


def fail(id: str, fault: str) -> bool:
    unfinished = Job.objects.filter(id=id, state__in=UNFINISHED)
    return bool(unfinished.update(state=State.FAILED, fault=storable(for_a_teacher(fault))))


def reporting(job: Job, work: Callable[[Report], T]) -> T:
    """Run work that reports from inside an event loop, where Django allows no query."""
    steps, still_wanted = SimpleQueue[str | None](), SimpleQueue[bool]()

    def say(step: str) -> None:
        """Waits for the answer, so that a job which was stopped pays for no further stage."""
        steps.put(step)
        if not still_wanted.get():
            raise Withdrawn

    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(work, say)
        outcome.add_done_callback(lambda _: steps.put(None))
        for step in iter(steps.get, None):
            still_wanted.put(_record(job, step))
        return outcome.result()


def _record(job: Job, step: str) -> bool:
    """Whether the job is still wanted. Progress that cannot be stored is no reason to stop."""
    job.steps = [*job.steps, storable(step)][-_STEPS_KEPT:]
    try:
        return bool(Job.objects.filter(id=job.id, state=State.RUNNING).update(steps=job.steps))
    except db.Error:
        db.connection.close()
        return True
