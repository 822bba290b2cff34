"""Ctrl+C in the middle of a query, and a database that restarts."""

import pytest
from support.postgres import sql
from support.site import Site, Visitor
from support.workers import ADD_A_GAME_WITH_NO_PICTURES, Machine, wait_for, write_cases

# Once the file is there, Ctrl+C comes between the pool's test of a connection and the database's answer.
PRESS_IN_MID_QUERY = """
import os, pathlib, signal, sys, threading, traceback

if sys.orig_argv[1:3] == ["-m", "medgame"]:
    import psycopg

    signal.signal(signal.SIGINT, signal.default_int_handler)
    send, trigger = psycopg.Cursor._execute_send, pathlib.Path(__file__).with_name("press")

    def send_then_press(cursor, query, **options):
        send(cursor, query, **options)
        if threading.current_thread() is threading.main_thread() and trigger.exists():
            if any(frame.name == "do_ping" for frame in traceback.extract_stack()):
                trigger.unlink()
                signal.raise_signal(signal.SIGINT)

    psycopg.Cursor._execute_send = send_then_press
"""


@pytest.fixture
def pressing(tmp_path):
    (tmp_path / "hook").mkdir()
    (tmp_path / "hook" / "sitecustomize.py").write_text(PRESS_IN_MID_QUERY)
    return {"PYTHONPATH": str(tmp_path / "hook")}, (tmp_path / "hook" / "press").touch


def test_a_worker_stops_cleanly(postgres, tmp_path, pressing):
    env, press = pressing
    with Machine(tmp_path, "worker", postgres.new_database(), "worker", env=env) as worker:
        worker.wait_to_say("Waiting for")
        press()
        assert worker.process.wait(120) == 0, worker.said


def test_a_batch_stops_cleanly(postgres, tmp_path, pressing):
    env, press = pressing
    press()
    command = ["batch", write_cases(tmp_path / "cases.jsonl", "ab"), "-o", tmp_path / "games", "--shared"]
    with Machine(tmp_path, "batch", postgres.new_database(), *command, env=env) as batch:
        assert batch.process.wait(120) == 130, batch.said
        assert "The same command resumes" in batch.said


def test_the_server_outlives_a_restart_of_its_database_and_stops_cleanly(postgres, tmp_path, pressing):
    env, press = pressing
    admin, url = postgres.url(), postgres.new_database()
    name = url.rpartition("/")[2]
    with Site(tmp_path / "site", url, env) as site:
        wait_for(lambda: sql(url, "SELECT 1 FROM dbos.medgame_queues"))
        sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        sql(admin, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        wait_for(lambda: site.process.poll() is not None or "Waiting for it" in site.log.read_text())
        sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

        site.python(ADD_A_GAME_WITH_NO_PICTURES)
        done = "SELECT 1 FROM library_job WHERE state = 'done'"
        wait_for(lambda: site.process.poll() is not None or sql(url, done))
        assert site.process.poll() is None, site.log.read_text()
        assert Visitor(site.url).get(site.first_link).status_code == 200

        press()
        assert site.process.wait(120) == 0, site.log.read_text()
