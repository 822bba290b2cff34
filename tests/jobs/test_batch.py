import inspect
import json
import os
import shutil
import subprocess
import sys
import threading
from collections import Counter

import psutil
from support.documents import write_table
from support.model_server import ModelServer
from support.recordings import case_file
from support.workers import is_gone, wait_for

from medgame.cli import batch, make


def report(folder):
    lines = [json.loads(line) for line in (folder / "report.jsonl").read_text("utf-8").splitlines()]
    assert len({line["id"] for line in lines}) == len(lines)
    return {line["id"]: line for line in lines}


def statuses(folder):
    return {id: line["status"] for id, line in report(folder).items()}


def written(folder):
    return {file.parent.name: file.stat().st_mtime_ns for file in folder.glob("*/game.json")}


def test_batch_has_the_options_of_make():
    made, batched = (inspect.signature(module.command).parameters for module in (make, batch))
    for name in made.keys() - {"source", "output", "case_id", "open_page", "diagnosis"}:
        assert batched[name] == made[name]


def test_a_folder_that_the_queue_cannot_name_is_refused(medgame, tmp_path):
    result = medgame("batch", case_file("chest-pain"), "-o", tmp_path / "caf\udce9")
    assert (result.returncode, "not valid Unicode" in result.stderr) == (1, True)


def test_a_link_to_itself_is_one_refused_file(medgame, tmp_path):
    (tmp_path / "loop.txt").symlink_to("loop.txt")
    medgame("batch", tmp_path / "loop.txt", "-o", tmp_path / "games")
    assert statuses(tmp_path / "games") == {"loop": "refused"}


def test_bad_cases_are_passed_and_a_rerun_remakes_only_what_changed(medgame, tmp_path):
    text, games = case_file("chest-pain").read_text("utf-8"), tmp_path / "my games? 100%"
    rows = [["id", "text"], ["a", text], ["b", text], ["A", text], ["blank", ""]]
    rows += [["cake", "Cream the butter and sugar, fold in the flour, and bake for an hour in a warm oven."]]
    table = write_table(tmp_path / "cases.csv", rows)
    (tmp_path / "scan.png").write_bytes(b"\x89PNG\r\n")
    command = ["batch", tmp_path / "scan.png", table, "-o", games, "--media", "none"]

    result = medgame(*command)
    assert result.returncode == 0
    assert "6 cases: 3 made" in result.stdout
    lines = report(games)
    assert list(lines) == ["scan", "a", "b", "A~2", "blank", "cake"]
    assert list(statuses(games).values()) == ["refused", "made", "made", "made", "refused", "refused"]
    assert "picture" in lines["scan"]["reason"]
    assert "earlier case" in lines["A~2"]["note"]
    assert (lines["a"]["errors"], type(lines["a"]["warnings"])) == (0, int)

    before = written(games)
    rows[2][1] = text.replace("55-year-old", "56-year-old")
    write_table(table, rows[:4])
    shutil.rmtree(games / "A~2")
    medgame(*command)
    assert {id for id, time in written(games).items() if time != before[id]} == {"b", "A~2"}
    assert "56-year-old" in (games / "b" / "game.json").read_text("utf-8")
    assert list(report(games)) == ["scan", "a", "b", "A~2"]

    before = written(games)
    stopped = medgame(*command, "--model", "openai:any", "--allow-identifiers")
    assert stopped.returncode == 1
    assert "OPENAI_API_KEY" in stopped.stderr
    assert written(games) == before
    assert Counter(statuses(games).values()) == {"made": 3, "refused": 1}

    write_table(table, rows[:2])
    medgame(*command, "--level", "resident")
    assert {id for id, time in written(games).items() if time != before[id]} == {"a"}
    assert set(report(games)) == {"scan", "a", "b", "A~2"}


def test_exchange_cases_await_their_replies(medgame, tmp_path):
    games, model = tmp_path / "games", f"exchange:{tmp_path / 'chat'}"
    result = medgame(
        "batch", "-", "-o", games, "--model", model, input=case_file("hot-knee").read_text("utf-8")
    )
    assert result.returncode == 3
    assert statuses(games) == {"case": "awaiting"}
    assert report(games)["case"]["requests"] == list(map(str, tmp_path.glob("chat/*.request.md")))


class StallingDirector:
    """Gives a few answers, then holds every request until released. Its empty answers draw follow-ups."""

    def __init__(self, answers):
        self.answers = threading.Semaphore(answers)
        self.answered, self.held = [], []
        self.release = threading.Event()

    def __call__(self, prompt):
        if self.release.is_set() or self.answers.acquire(blocking=False):
            self.answered.append(str(prompt))
        else:
            self.held.append(str(prompt))
            self.release.wait()
        return {"shots": []}


def test_kill_loses_no_game_and_repeats_no_request(medgame, tmp_path):
    director, games = StallingDirector(answers=8), tmp_path / "games"
    text = case_file("chest-pain").read_text("utf-8")
    rows = [[id, text.replace("55-year-old", f"6{id}-year-old")] for id in "01234"]
    table = write_table(tmp_path / "cases.jsonl", [["id", "text"], *rows])
    home = {"MEDGAME_HOME": str(tmp_path / "home")}
    with ModelServer(director) as server:
        command = ["batch", table, "-o", games, "--concurrency", "2"]
        command += ["--director-model", "openai:stand-in", "--base-url", server.url]
        parent = subprocess.Popen([sys.executable, "-m", "medgame", *command], env=os.environ | home)
        try:
            wait_for(lambda: len(director.held) == 2)
            assert server.most_at_once <= 2
            assert "Another batch" in medgame(*command, env=home).stderr

            for worker in psutil.Process(parent.pid).children():
                worker.kill()
            wait_for(lambda: len(director.held) == 4)

            workers = psutil.Process(parent.pid).children(recursive=True)
            parent.kill()
            wait_for(lambda: all(map(is_gone, workers)))
        finally:
            parent.kill()
            parent.wait()
            director.release.set()
        before = written(games)
        assert len(before) == 2
        assert statuses(games) == dict.fromkeys(before, "made")
        assert medgame(*command, env=home).returncode == 0
    assert statuses(games) == dict.fromkeys("01234", "made")
    assert written(games).keys() == set("01234")
    assert written(games).items() >= before.items()
    assert set(director.held) <= set(director.answered)
    assert len(set(director.answered)) == len(director.answered) == 5 * 3
