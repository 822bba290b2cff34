import asyncio
from contextlib import closing

import pytest
import sqlalchemy as sa
from support.postgres import PASSWORD

from medgame.errors import MedGameError
from medgame.jobs.database import local_database, shared_database
from medgame.jobs.limit import SharedLimit


def address(monkeypatch, text):
    monkeypatch.setenv("DATABASE_URL", text)
    return sa.make_url(shared_database().url)


@pytest.mark.parametrize(
    ("text", "password", "host"),
    [
        ("postgres://ann:s%40c%2Fret@127.0.0.1:5433/games", "s@c/ret", "127.0.0.1"),
        ("postgresql://ann:s@cret@[::1]/games?sslmode=require", "s@cret", "::1"),
        ("postgresql://ann@localhost/games?password=s%40cret", "s@cret", "localhost"),
        ("postgresql://ann@%2Fvar%2FRun/games", None, "/var/Run"),
        ("postgresql://ann@/games?host=/var/Run", None, "/var/Run"),
    ],
)
def test_an_address_is_read_as_typed(monkeypatch, text, password, host):
    url = address(monkeypatch, text)
    assert (url.username, url.password, url.database) == ("ann", password, "games")
    assert (url.host or url.query["host"]) == host


@pytest.mark.parametrize(
    "text",
    [
        "",
        "secret",
        "mysql://ann:secret@localhost/games",
        "postgresql://ann:secret@localhost",
        "postgresql://ann:secret@localhost:port/games",
        *(
            f"postgresql://ann:{start}{mark}secret@localhost/games"
            for mark in "/?#["
            for start in ("12", "a")
        ),
    ],
)
def test_a_faulty_address_is_refused_without_being_repeated(monkeypatch, text):
    with pytest.raises(MedGameError, match="USER:PASSWORD@HOST/NAME") as refusal:
        address(monkeypatch, text)
    assert "secret" not in str(refusal.value)


def test_a_database_that_refuses_is_named_without_its_password(medgame, postgres, tmp_path):
    wrong_password = {"DATABASE_URL": postgres.url().replace(PASSWORD, "not-the-word")}
    result = medgame("worker", env=wrong_password)
    assert (result.returncode, "password authentication failed" in result.stderr) == (1, True)
    assert "not-the-word" not in result.stderr

    result = medgame(
        "batch", "-", "-o", tmp_path, "--shared", input="", env={"DATABASE_URL": postgres.url("typo")}
    )
    assert (result.returncode, '"typo" does not exist' in result.stderr) == (1, True)
    assert PASSWORD not in result.stderr


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_turns_are_spaced_and_a_hold_applies_to_all_at_one_provider(monkeypatch, request, tmp_path, kind):
    if kind == "postgresql":
        monkeypatch.setenv("DATABASE_URL", request.getfixturevalue("postgres").new_database())
    waits = []

    async def note_wait(seconds):
        waits.append(round(seconds / 60))
        if seconds > 1000:
            raise TimeoutError

    async def ask(database):
        first, second, unlimited = (SharedLimit(database, rate) for rate in (0.25, 0.25, None))
        for limit, origin in ((first, "a"), (second, "a"), (unlimited, "a"), (first, "a"), (second, "b")):
            await limit.turn(origin)
        await first.hold("a", 3600)
        await second.hold("a", 1)
        await unlimited.turn("b")
        with pytest.raises(TimeoutError):
            await unlimited.turn("a")

    monkeypatch.setattr(asyncio, "sleep", note_wait)
    with closing(
        shared_database() if kind == "postgresql" else local_database(tmp_path / "jobs")
    ) as database:
        database.prepare()
        asyncio.run(ask(database))
    assert waits == [0, 4, 8, 0, 60]
