"""A queue of jobs that outlives any process."""

import json
from dataclasses import dataclass
from typing import Any

from dbos import DBOSClient, Serializer, WorkflowStatus

from medgame.jobs.database import Database
from medgame.jobs.kinds import Json

APPLICATION = "medgame"
# DBOS would derive this from the source code, and then an upgrade would strand unfinished jobs.
APPLICATION_VERSION = "1"
MOST_RESTARTS = 2

_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]


class AsciiJson(Serializer):
    """DBOS's own JSON cannot store half a surrogate pair, as in a file's name: the job would never end."""

    def name(self) -> str:
        return "medgame_json"

    def serialize(self, data: Any) -> str:
        return json.dumps(data, default=str)

    def deserialize(self, serialized_data: str) -> Any:
        return json.loads(serialized_data)


@dataclass(frozen=True)
class Ended:
    id: str
    kind: str
    argument: Json
    result: Json | None
    fault: str
    """Why there is no result."""
    dooms_all: bool
    """Whether every other job would meet the same fault."""


class JobQueue:
    """Hands out jobs and collects their results, from any thread. It runs none itself."""

    def __init__(self, database: Database, name: str) -> None:
        self._name = name
        self._client = DBOSClient(
            system_database_url=database.url,
            serializer=AsciiJson(),
            application_name=APPLICATION,
            system_database_pool_size=2,
            retry_connection_errors=False,
        )

    def open(self, jobs_per_worker: int, poll_seconds: float) -> None:
        self._client.register_queue(
            self._name, worker_concurrency=jobs_per_worker, polling_interval_sec=poll_seconds
        )

    def submit(self, kind: str, id: str, argument: Json) -> None:
        """This does nothing if the queue still has a job with this id."""
        self._client.enqueue(
            {
                "queue_name": self._name,
                "workflow_name": kind,
                "workflow_id": f"{self._name}/{id}",
                "app_version": APPLICATION_VERSION,
            },
            argument,
        )

    def ended(self) -> list[Ended]:
        """Return the jobs that have ended and are not yet forgotten."""
        found = self._client.list_workflows(workflow_id_prefix=f"{self._name}/", status=_ENDED)
        return [_ended(status) for status in found]

    def forget(self, ids: list[str]) -> None:
        if ids:
            self._client.delete_workflows([f"{self._name}/{id}" for id in ids])

    def drop_unfinished(self) -> None:
        if ids := self._ids(["ENQUEUED", "PENDING"]):
            self._client.delete_workflows(ids)

    def hand_back(self, workers: list[str]) -> None:
        """Offer the jobs of these stopped workers to others, without counting it against the jobs."""
        if workers and (ids := self._ids(["PENDING"], workers)):
            self._client.resume_workflows(ids, queue_name=self._name)

    def remove(self) -> None:
        self._client.delete_queue(self._name)

    def close(self) -> None:
        self._client.destroy()

    def _ids(self, states: list[str], workers: list[str] | None = None) -> list[str]:
        found = self._client.list_workflows(
            queue_name=self._name, status=states, executor_id=workers, load_input=False, load_output=False
        )
        return [status.workflow_id for status in found]


def _ended(status: WorkflowStatus) -> Ended:
    assert status.input is not None
    output = status.output or {"fault": str(status.error or "It was cancelled.")}
    if status.status == "MAX_RECOVERY_ATTEMPTS_EXCEEDED":
        output = {"fault": f"Its worker died {MOST_RESTARTS + 1} times, perhaps for want of memory."}
    return Ended(
        id=status.workflow_id.partition("/")[2],
        kind=status.name,
        argument=status.input["args"][0],
        result=output.get("result"),
        fault=output.get("fault", ""),
        dooms_all=output.get("dooms_all", False),
    )
