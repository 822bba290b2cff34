import subprocess
import sys

import psutil
import pytest
from support.workers import is_gone, wait_for

from medgame.errors import MedGameError
from medgame.jobs.run import open_run
from medgame.jobs.work import Work

JOBS = """
import os, pathlib, time
from medgame.errors import MedGameError
from medgame.jobs.kinds import job

@job("halve")
def halve(argument):
    if argument["number"] == 3:
        os._exit(1)
    if argument["number"] < 0:
        raise MedGameError("There is no key.")
    return {"half": 2 / (4 / argument["number"]), "note": argument["note"]}

@job("wait")
def wait(argument):
    begun = pathlib.Path(argument["file"])
    if not begun.exists():
        begun.touch()
        time.sleep(600)
    return {"second_try": True}
"""

SERVER = """
import sys, time
from contextlib import closing
from medgame.jobs import server

with closing(server.coordinate("sums", 1, None, print)) as jobs:
    for file in sys.argv[1:] * 2:
        jobs.queue.submit("wait", "only-once", {"file": file})
    while not (ended := list(jobs.collect())):
        time.sleep(0.05)
    print([(job.id, job.result) for job in ended], jobs.queue.ended())
"""


@pytest.fixture(autouse=True)
def _jobs(tmp_path, monkeypatch):
    (tmp_path / "sums.py").write_text(JOBS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("MEDGAME_HOME", str(tmp_path / "home"))


def test_a_job_that_fails_or_kills_its_worker_is_given_up_and_the_rest_go_on(tmp_path):
    note = "NUL \0, half a pair \ud83d"
    jobs = [(f"a/{number}", {"number": number, "note": note}) for number in (3, 0, 4)]
    with open_run(Work("sum", "sums", str(tmp_path), at_once=1), tmp_path / "state") as run:
        ended = {job.id: job for job in run.results("halve", jobs)}
        assert ended["a/4"].result == {"half": 2, "note": note}
        assert "ZeroDivisionError" in ended["a/0"].fault
        assert "died 3 times" in ended["a/3"].fault
        with pytest.raises(MedGameError, match=r"There is no key\.\nThe sum stopped"):
            list(run.results("halve", [("a/4", {"number": -1})]))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_servers_job_ends_after_a_kill_and_a_restart(tmp_path, monkeypatch, request, database):
    if database == "postgresql":
        monkeypatch.setenv("DATABASE_URL", request.getfixturevalue("postgres").new_database())
    first = psutil.Popen([sys.executable, "-c", SERVER, tmp_path / "begun"])
    try:
        wait_for((tmp_path / "begun").exists)
        workers = first.children()
    finally:
        first.kill()
        first.wait()
    wait_for(lambda: all(map(is_gone, workers)))
    second = subprocess.run([sys.executable, "-c", SERVER], capture_output=True, text=True, timeout=180)
    assert second.stdout == "[('only-once', {'second_try': True})] []\n", second.stderr
