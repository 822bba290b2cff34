"""A worker: it runs one queue's jobs, keeps its lease, and takes over the jobs of those that lose theirs."""

import os
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from dbos import DBOS
from sqlalchemy.exc import SQLAlchemyError

from medgame.jobs import kinds
from medgame.jobs.database import Database
from medgame.jobs.kinds import Job, Json
from medgame.jobs.limit import SharedLimit
from medgame.jobs.queue import APPLICATION, APPLICATION_VERSION, MOST_RESTARTS, AsciiJson
from medgame.jobs.roster import BEAT_SECONDS, LEASE_SECONDS, Posting, Roster
from medgame.llm import pacing

UNABLE = 75
"""The exit status of a guest that cannot do the work on its machine."""
STRUCK_OFF = 76


class Worker:
    def __init__(self, name: str, url: str, posting: str, reason_file: str | None) -> None:
        """Only a guest has a `reason_file`, in which to say why it is `UNABLE`."""
        self._name, self._reason_file = name, reason_file
        self._posting = Posting.loads(posting)
        self._database = Database(url)
        self._roster = Roster(self._database)
        self._renewed = 0.0
        self._leaving = threading.Lock()

    def run(self) -> NoReturn:
        kinds.is_guest = self._reason_file is not None
        pacing.shared = SharedLimit(self._database, self._posting.work.requests_per_minute)
        try:
            import_module(self._posting.work.module)
        except Exception as error:
            if kinds.is_guest:
                self._stand_aside(kinds.explained(error))
            raise
        self._enrol()
        threading.Thread(target=self._beat, daemon=True).start()
        if self._database.is_shared:
            threading.Thread(target=self._end_before_lease, daemon=True).start()
        self._launch()
        while True:
            with suppress(SQLAlchemyError):
                self._take_over()
            time.sleep(BEAT_SECONDS)

    def _enrol(self) -> None:
        while True:
            self._renewed = time.monotonic()
            with suppress(SQLAlchemyError):
                return self._roster.enrol(self._name, self._posting.queue)
            time.sleep(BEAT_SECONDS)

    def _launch(self) -> None:
        for kind, function in kinds.KINDS.items():
            DBOS.workflow(name=kind, max_recovery_attempts=MOST_RESTARTS)(self._guarded(function))
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": self._database.url,
                "application_version": APPLICATION_VERSION,
                "executor_id": self._name,
                "serializer": AsciiJson(),
                "sys_db_pool_size": 4,
                "run_migrations": False,
                "log_level": "CRITICAL",
            }
        )
        DBOS.listen_queues([self._posting.queue])
        DBOS.launch()

    def _guarded(self, function: Job) -> Job:
        def guarded(argument: Json) -> Json:
            try:
                self._require_folder()
                output = _outcome(function, argument)
                # What was written to a folder that has since been unmounted did not reach the others.
                self._require_folder()
            except kinds.HandBack as reason:
                self._stand_aside(str(reason))
            return output

        return guarded

    def _require_folder(self) -> None:
        if kinds.is_guest and (fault := self._posting.folder_fault()):
            raise kinds.HandBack(fault)

    def _stand_aside(self, reason: str) -> NoReturn:
        assert self._reason_file
        self._leaving.acquire()
        try:
            Path(self._reason_file).write_text(reason, "utf-8", errors="replace")
        finally:
            os._exit(UNABLE)

    def _beat(self) -> None:
        """One that was paused and taken for dead learns so here, as soon as it wakes, and writes no more."""
        while True:
            time.sleep(BEAT_SECONDS)
            asked = time.monotonic()
            with suppress(SQLAlchemyError):
                if not self._roster.renew(self._name):
                    os._exit(STRUCK_OFF)
                self._renewed = asked

    def _end_before_lease(self) -> None:
        """One that is cut off from the database may still reach the folder, so it must stop by itself."""
        while time.monotonic() - self._renewed < LEASE_SECONDS - 2 * BEAT_SECONDS:
            time.sleep(BEAT_SECONDS / 4)
        os._exit(STRUCK_OFF)

    def _take_over(self) -> None:
        # A worker enrols before it takes a job, so with the reads in this order none alive is missed.
        running = DBOS.list_workflows(
            queue_name=self._posting.queue, status="PENDING", load_input=False, load_output=False
        )
        holders = {status.executor_id for status in running if status.executor_id} - {self._name}
        if holders and (dead := holders - set(self._roster.living(self._posting.queue))):
            DBOS.recover_workflows(list(dead))


def _outcome(function: Job, argument: Json) -> Json:
    try:
        return {"result": function(argument)}
    except Exception as error:
        kinds.hand_back_if_unable(error)
        return {"fault": kinds.explained(error), "dooms_all": kinds.dooms_all(error)}
