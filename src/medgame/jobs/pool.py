"""One queue's worker processes on this machine, kept alive for as long as their parent is."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from medgame.errors import MedGameError
from medgame.jobs.database import Database
from medgame.jobs.queue import MOST_RESTARTS, JobQueue
from medgame.jobs.roster import Posting, Roster
from medgame.jobs.work import cores
from medgame.jobs.working import STRUCK_OFF, UNABLE

_DEATHS_REMEMBERED_SECONDS = 3600
_LIBRARY_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")


class Pool:
    def __init__(self, database: Database, posting: Posting, reason_file: Path | None = None) -> None:
        """A guest's pool has a `reason_file`, through which a worker says why it cannot do the work."""
        self._database, self._posting, self._reason_file = database, posting, reason_file
        self.size = posting.processes or cores()
        self.name = f"{socket.gethostname()}/{secrets.token_hex(4)}"
        self._workers: dict[str, subprocess.Popen[bytes]] = {}
        self._started = 0
        self._deaths: list[float] = []

    def keep(self, size: int | None = None) -> None:
        """Start workers up to `size`, and replace the dead. Raise if this machine cannot do the work."""
        size = self.size if size is None else max(min(size, self.size), len(self._workers))
        for name, worker in list(self._workers.items()):
            if worker.poll() is not None:
                self._bury(name, worker)
        while len(self._workers) < size:
            self._start()

    def note_progress(self) -> None:
        self._deaths.clear()

    def close(self) -> None:
        """Stop at once, and hand the unfinished jobs back. If that fails, their leases run out."""
        for worker in self._workers.values():
            _end(worker)
        if names := list(self._workers):
            self._workers.clear()
            with suppress(SQLAlchemyError):
                with closing(JobQueue(self._database, self._posting.queue)) as queue:
                    queue.hand_back(names)
                Roster(self._database).strike(names)

    def _bury(self, name: str, worker: subprocess.Popen[bytes]) -> None:
        if worker.returncode == UNABLE and self._reason_file:
            raise MedGameError(self._reason_file.read_text("utf-8"))
        _end(self._workers.pop(name))
        with self._database.may_be_away():
            Roster(self._database).strike([name])
        if worker.returncode == STRUCK_OFF:
            return
        now = time.monotonic()
        self._deaths = [*(at for at in self._deaths if now - at < _DEATHS_REMEMBERED_SECONDS), now]
        if len(self._deaths) > (MOST_RESTARTS + 2) * self.size:
            self._deaths.clear()
            raise MedGameError(
                f"The workers keep dying (exit status {worker.returncode}). The machine may lack memory."
            )

    def _start(self) -> None:
        self._started += 1
        name, work = f"{self.name}/{self._started}", self._posting.work
        environment = dict(os.environ)
        if not work.one_process:
            # There is a worker for each core already.
            environment = dict.fromkeys(_LIBRARY_THREADS, "1") | environment
        if work.folder_is_home:
            environment["MEDGAME_HOME"] = work.folder
        worker = self._workers[name] = subprocess.Popen(
            [sys.executable, "-P", "-m", "medgame.jobs.worker"],
            stdin=subprocess.PIPE,
            bufsize=0,
            env=environment,
            start_new_session=True,
        )
        orders = {"name": name, "url": self._database.url, "posting": self._posting.dumps()}
        line = json.dumps(orders | {"reason_file": self._reason_file}, default=str)
        assert worker.stdin
        with suppress(BrokenPipeError):
            worker.stdin.write(f"{line}\n".encode())


def machine_of(worker: str) -> str:
    """The name of a worker's pool, which starts with that of its host."""
    return worker.rpartition("/")[0]


def _end(worker: subprocess.Popen[bytes]) -> None:
    """End a worker and whatever it started. Jobs are safe to cut short."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
    worker.kill()
    worker.communicate()
