"""A real PostgreSQL on loopback, in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

PASSWORD = "pass-word-of-the-database"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    """Debian keeps the server's programs off the path."""
    found = [*sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")), shutil.which(name)]
    assert found[0], "The tests need PostgreSQL. scripts/install says how to install it."
    return found[0]


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Postgres:
    def __init__(self, port):
        self.port = port

    def url(self, name="postgres"):
        return f"postgresql://postgres:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"d{uuid.uuid4().hex}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_postgres(*, durable=True):
    """Tests turn `durable` off for speed. A benchmark must not."""
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="medgame-postgres-") as name:
        folder = Path(name)
        (folder / "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
            shutil.chown(folder / "password", user)

        def run(name, *arguments):
            command = [program(name), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postgres", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-sync")
        port = free_port()
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync={'on' if durable else 'off'}"
        run("pg_ctl", "-o", options, "-l", "log", "start")
        try:
            yield Postgres(port)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture(scope="session")
def postgres():
    with running_postgres(durable=False) as server:
        yield server
