"""Where the jobs are kept: PostgreSQL for many machines, or an SQLite file for one."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from medgame.errors import MedGameError

TABLES = sa.MetaData()
"""Ours, beside those of DBOS."""

QUEUES = sa.Table(
    "medgame_queues",
    TABLES,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("version", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    # Only the same version of MedGame reads this.
    sa.Column("posting", sa.Text, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
)
WORKERS = sa.Table(
    "medgame_workers",
    TABLES,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("queue", sa.Text, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
)
PROVIDERS = sa.Table(
    "medgame_providers",
    TABLES,
    sa.Column("origin", sa.Text, primary_key=True),
    sa.Column("next_turn", sa.Double, nullable=False),
    sa.Column("held_until", sa.Double, nullable=False),
)

SCHEMA = "dbos"
_FORM = "postgresql://USER:PASSWORD@HOST/NAME"
_TIMEOUTS = {"connect_timeout": "10", "tcp_user_timeout": "30000"}
_CREATION_LOCK = 0x6D656467616D65


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        """It may hold a password, so it is never shown, nor passed as an argument to a process."""
        self.is_shared = not url.startswith("sqlite")

    @cached_property
    def engine(self) -> sa.Engine:
        """Each statement is its own transaction, so a paused worker holds no lock."""
        return sa.create_engine(
            self.url,
            isolation_level="AUTOCOMMIT",
            pool_size=2,
            max_overflow=0,
            pool_pre_ping=self.is_shared,
            connect_args={} if self.is_shared else {"timeout": 30},
            execution_options={"schema_translate_map": {None: SCHEMA if self.is_shared else None}},
        )

    @property
    def now(self) -> sa.ColumnElement[float]:
        """Seconds by the database's clock, which is the only one that machines agree on."""
        if self.is_shared:
            return sa.literal_column("extract(epoch FROM statement_timestamp())::float8", sa.Double)
        return sa.literal_column("((julianday('now') - 2440587.5) * 86400)", sa.Double)

    def insert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        return postgresql.insert(table) if self.is_shared else sqlite.insert(table)

    def run(self, statement: sa.Executable) -> list[sa.Row[*tuple[Any, ...]]]:
        with self.engine.connect() as connection:
            result = connection.execute(statement)
            return list(result) if result.returns_rows else []

    def may_be_away(self) -> AbstractContextManager[None]:
        """A server that restarts has the same jobs afterwards. A file that fails does not mend itself."""
        return suppress(sa.exc.OperationalError) if self.is_shared else nullcontext()

    def prepare(self) -> None:
        """Create or upgrade the tables."""
        from dbos import DBOS

        try:
            self.run(sa.select(1))
            DBOS.migrate(self.url)
            with self.engine.connect() as connection:
                if self.is_shared:
                    connection.execution_options(isolation_level="READ COMMITTED")
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_CREATION_LOCK)))
                TABLES.create_all(connection)
                connection.commit()
        except sa.exc.DBAPIError as error:
            raise MedGameError(self.explain(error)) from None

    def explain(self, error: sa.exc.DBAPIError) -> str:
        url = sa.make_url(self.url)
        said = " ".join(str(error.orig).partition("\n")[0].split())
        if url.password:
            said = said.replace(url.password, "[hidden]")
        return f"{'The database in DATABASE_URL' if self.is_shared else url.database} cannot be used: {said}"

    def close(self) -> None:
        self.engine.dispose()


class OutageWatch:
    """For a loop that visits the database: tells once that it has gone, and once that it is back."""

    def __init__(self, database: Database, notify: Callable[[str], None]) -> None:
        self._database, self._notify = database, notify
        self._is_away = False

    @contextmanager
    def visit(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.DBAPIError as error:
            if not self._is_away:
                self._notify(f"{self._database.explain(error)}\nWaiting for it.")
            self._is_away = True
        else:
            if self._is_away:
                self._notify("The database is back.")
            self._is_away = False


def local_database(file: Path) -> Database:
    if not file.exists():
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
    return Database(sa.URL.create("sqlite", database=str(file.resolve())).render_as_string())


def shared_database() -> Database:
    """The one that `DATABASE_URL` names. No message repeats any part of it."""
    text = os.environ.get("DATABASE_URL", "")
    if not text:
        raise MedGameError(f"Machines share work through PostgreSQL. Set DATABASE_URL to {_FORM}")
    try:
        parts = urlsplit(text)
        port = parts.port
    except ValueError:
        parts = None
    # An @ after the host shows that a /, ? or # in the password was taken for the host's end.
    if (
        parts is None
        or parts.scheme not in ("postgres", "postgresql")
        or "@" in parts.path + parts.fragment + parts.query.partition("=")[0]
    ):
        raise MedGameError(
            f"DATABASE_URL must have the form {_FORM}, with any /, ? or # in the password percent-encoded."
        )
    query = _TIMEOUTS | dict(parse_qsl(parts.query))
    host = unquote(parts.hostname or "")
    if host.startswith("/"):
        # A socket's folder, whose case `hostname` does not keep.
        host, query["host"] = "", unquote(parts.netloc.rpartition("@")[2].partition(":")[0])
    password = query.pop("password", None) or unquote(parts.password or "") or None
    user, name = query.pop("user", None) or unquote(parts.username or ""), unquote(parts.path[1:])
    if not name:
        raise MedGameError(f"DATABASE_URL names no database. It must have the form {_FORM}")
    url = sa.URL.create("postgresql+psycopg", user, password, host or None, port, name, query)
    return Database(url.render_as_string(hide_password=False))
