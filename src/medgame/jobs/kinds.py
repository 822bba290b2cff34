"""Kinds of job, and what their errors mean. Arguments and results are JSON objects."""

import errno
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from medgame.errors import CaseError, GameError, MedGameError, ModelError
from medgame.llm.errors import AwaitingReplies, ModelUnavailable

Json = dict[str, Any]
Job = Callable[[Json], Json]

KINDS: dict[str, Job] = {}
is_guest = False
"""Whether `medgame worker` started this process, so that another machine can take what this one cannot do."""

_NOWHERE_TO_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.ESTALE, errno.ENOTCONN)


class HandBack(BaseException):
    """Not an `Exception`, so that it passes a job's own handlers."""


def job(kind: str) -> Callable[[Job], Job]:
    """Register a kind of job. It starts again if its worker dies, so it must be safe to run twice.

    An error that it lets out becomes its fault, or stops the work if it `dooms_all`.
    """

    def register(function: Job) -> Job:
        KINDS[kind] = function
        return function

    return register


def dooms_all(error: Exception) -> bool:
    """A missing key or tool, a server that is down, a wrong option or a full disk."""
    if isinstance(error, OSError):
        return error.errno in _NOWHERE_TO_WRITE
    is_one_jobs = isinstance(error, CaseError | GameError | ModelError | AwaitingReplies)
    return isinstance(error, ModelUnavailable) or (isinstance(error, MedGameError) and not is_one_jobs)


def hand_back_if_unable(error: Exception) -> None:
    """Call this before recording an error as a job's end: on a guest, it may be only this machine's."""
    if is_guest and (dooms_all(error) or isinstance(error, PermissionError)):
        raise HandBack(str(error))


def explained(error: Exception) -> str:
    if isinstance(error, MedGameError | OSError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"A fault in MedGame, at {Path(place.filename).name}:{place.lineno}: {error!r}"[:1000]
