"""Which work is on offer and which workers are alive. Each holds a lease, renewed by a heartbeat."""

import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

import sqlalchemy as sa

from medgame.jobs.database import QUEUES, SCHEMA, WORKERS, Database
from medgame.jobs.work import Work

VERSION = version("medgame")
BEAT_SECONDS = 1.0
LEASE_SECONDS = 20.0


@dataclass(frozen=True)
class Posting:
    queue: str
    work: Work
    processes: int | None
    """Worker processes on each machine, or None for one on each core."""
    token: str
    """New for each run, and also in `marker`: a machine that reads it there has the very same folder."""

    @property
    def title(self) -> str:
        return f"the {self.work.name} in {self.work.folder}"

    @property
    def marker(self) -> Path:
        return Path(self.work.folder, f".{self.queue}.shared")

    def folder_fault(self) -> str:
        try:
            if self.marker.read_text("utf-8") == self.token:
                return ""
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            return f"Its folder cannot be read on this machine: {error.strerror}."
        return "Its folder is not shared with this machine. Mount it here under the same path."

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "Posting":
        fields = json.loads(text)
        return cls(**fields | {"work": Work(**fields["work"])})


@dataclass(frozen=True)
class Offer:
    """A posting, as any version can read it."""

    version: str
    title: str
    posting: str


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lease = database.now + LEASE_SECONDS

    def post(self, posting: Posting) -> None:
        row = {"version": VERSION, "title": posting.title, "posting": posting.dumps(), "expires": self._lease}
        insert = self._database.insert(QUEUES).values(name=posting.queue, **row)
        self._database.run(insert.on_conflict_do_update(index_elements=["name"], set_=row))

    def withdraw(self, queue: str) -> None:
        self._database.run(QUEUES.delete().where(QUEUES.c.name == queue))

    def offers(self) -> list[Offer]:
        """The tables are missing until the first work is posted."""
        if not self._database.run(sa.select(sa.func.to_regclass(f"{SCHEMA}.{QUEUES.name}")))[0][0]:
            return []
        query = sa.select(QUEUES.c.version, QUEUES.c.title, QUEUES.c.posting)
        return [Offer(*row) for row in self._database.run(query.where(QUEUES.c.expires > self._database.now))]

    def enrol(self, worker: str, queue: str) -> None:
        insert = self._database.insert(WORKERS).values(name=worker, queue=queue, expires=self._lease)
        self._database.run(insert.on_conflict_do_nothing())

    def renew(self, worker: str) -> bool:
        """Return False if it has been struck off, and its jobs may be another's."""
        update = WORKERS.update().where(WORKERS.c.name == worker).values(expires=self._lease)
        return bool(self._database.run(update.returning(WORKERS.c.name)))

    def strike(self, workers: list[str]) -> None:
        self._database.run(WORKERS.delete().where(WORKERS.c.name.in_(workers)))

    def living(self, queue: str) -> list[str]:
        """Strike off those whose lease has run out. With SQLite none does: a laptop sleeps as a whole."""
        on_queue = WORKERS.c.queue == queue
        if self._database.is_shared:
            self._database.run(WORKERS.delete().where(on_queue, WORKERS.c.expires < self._database.now))
        return [name for (name,) in self._database.run(sa.select(WORKERS.c.name).where(on_queue))]
