"""What a machine needs to know to take part in a batch, a benchmark or the server."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Work:
    name: str
    """A noun for messages: batch, benchmark or server."""
    module: str
    """Importing it registers the kinds of job."""
    folder: str
    """The absolute path under which the jobs read and write."""
    at_once: int | None = None
    """Jobs in progress on each machine, if they mostly wait for a model. Otherwise one for each core."""
    requests_per_minute: float | None = None
    """For all machines together."""
    one_process: bool = False
    """For a model whose weights each process would load. That process may then use every core."""
    folder_is_home: bool = False
    """Whether the jobs need `folder` as their `MEDGAME_HOME`."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
