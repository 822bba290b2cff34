"""A class plays a graded, illustrated game on a real server, which is killed in mid-game.

python benchmarks/classroom.py [STUDENTS [SECONDS]]    On SQLite, then on PostgreSQL.
"""

import json
import random
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from medgame import load_game
from medgame.examples import example_folders
from medgame.jobs.pool import cores
from medgame.pipeline.unpacking import unpack_example

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support.playing import requests  # noqa: E402
from support.postgres import running_postgres  # noqa: E402
from support.site import Site  # noqa: E402

EXAMPLE = "vomiting-student"
THINKING_SECONDS = (2, 4)
# Shares of the run.
ARRIVED_BY, KILLED_AT = 3 / 8, 5 / 8
TYPED = [text for _, text, _ in requests(ROOT / "benchmarks/player_requests.txt")]
CSRF = "c" * 32
# The students are already signed in, since a password's hash is slow by design.
FURNISH = """
import json
from pathlib import Path
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from medgame import load_game
from support.classes import assign, class_of
from support.furniture import client_of, entry_of, person, published
with transaction.atomic():
    teacher, students = person("teacher"), [person(f"s{{n}}", "student") for n in range({count})]
    entry = entry_of(teacher, load_game({folder!r}), Path({folder!r}))
    due = timezone.now() + timedelta(hours=1)
    assign(class_of(teacher, *students), published(entry), due=due, accepts_late=False)
    print(json.dumps([client_of(each).cookies["medgame_session"].value for each in students]))
"""
STORED = """
import json
from medgame.web.classroom.models import Action, Answer
actions = list(Action.objects.values_list("attempt", "number", "data"))
print(json.dumps([actions, list(Answer.objects.values_list("attempt", "decision"))]))
"""


class Run:
    """What all the students share. The outage lasts from the kill to the new server's first answer."""

    def __init__(self, port, game, seconds):
        self.port, self.seconds, self.began = port, seconds, time.monotonic()
        self.options = {option.id: option.text for s in game.storyline.all_scenes() for option in s.options}
        self.requests = [o.text for s in game.storyline.main_scenes() for o in s.options][:25]
        self.killed = self.back = float("inf")
        self.times = {"action": [], "picture": [], "page": [], "player_file": []}
        self.errors, self.acknowledged, self.resent = [], [], []

    def in_outage(self, sent, ended):
        return ended >= self.killed and sent <= self.back


class Student:
    """Does what the browser does, retries included, and answers at random."""

    def __init__(self, run, number, session):
        self.run, self.chance, self.cached = run, random.Random(number), set()
        self.connection = HTTPConnection("127.0.0.1", run.port, timeout=15)
        self.headers = {"Cookie": f"medgame_session={session}; medgame_csrf={CSRF}", "X-CSRFToken": CSRF}

    def fetch(self, kind, path, body=None, form="application/json"):
        run, pause = self.run, 0.5
        while time.monotonic() < run.began + run.seconds + 20:
            sent = time.monotonic()
            try:
                self.connection.request(
                    "POST" if body else "GET", path, body, self.headers | {"Content-Type": form}
                )
                response = self.connection.getresponse()
                text = response.read().decode()
            except (OSError, HTTPException) as error:
                self.connection.close()
                # A connection that was idle during the kill is found dead only now.
                stale, self.opened = self.opened < run.killed < time.monotonic(), time.monotonic()
                if not (stale or run.in_outage(sent, time.monotonic())):
                    run.errors.append(f"{path}: {error!r}")
                run.resent.append(kind)
                time.sleep(pause * self.chance.uniform(0.5, 1))
                pause = min(2 * pause, 5)
                continue
            ended = time.monotonic()
            if self.opened > run.killed:
                run.back = min(run.back, ended)
            if not run.in_outage(sent, ended):
                run.times[kind].append(ended - sent)
            if response.status >= 400:
                raise RuntimeError(f"{path}: {response.status} {text[:200]}")
            return response.getheader("Location") or text
        raise RuntimeError(f"{path}: no answer")

    def fetch_new(self, kind, pattern, text):
        for path in set(re.findall(pattern, text)) - self.cached:
            self.cached.add(path)
            self.fetch(kind, path)
        return text

    def attend(self):
        run = self.run
        time.sleep(self.chance.uniform(0, run.seconds * ARRIVED_BY))
        self.opened = time.monotonic()
        try:
            while time.monotonic() < run.began + run.seconds:
                self.play()
        except RuntimeError as error:
            run.errors.append(str(error))

    def play(self):
        home = self.fetch("page", "/work/")
        start, after = re.search(r'action="(\S+/start/)".*?name="after" value="(\d+)"', home, re.S).groups()
        page = self.fetch("page", start, f"after={after}", "application/x-www-form-urlencoded")
        self.fetch_new("player_file", r'"(/player/[^"]+)"', self.fetch("page", page))
        view = self.exchange("page", page, None)
        while view["screen"]["kind"] != "debrief":
            time.sleep(self.chance.uniform(*THINKING_SECONDS))
            if time.monotonic() > self.run.began + self.run.seconds:
                return
            action, words = self.choose(view["screen"])
            step = view["step"]
            view = self.exchange("action", page, json.dumps({"step": step, "action": action}))
            self.run.acknowledged.append((int(page.split("/")[2]), step, view["step"], action["type"], words))

    def exchange(self, kind, page, move):
        text = self.fetch(kind, f"{page}session/", move)
        reply = json.loads(self.fetch_new("picture", r'"(/attempts/\d+/assets/\w+)"', text))
        if reply["moved_on"]:
            raise RuntimeError(f"{page}: an action was not taken")
        return reply["view"]

    def choose(self, screen):
        """An action, and its words as the student saw them."""
        chance = self.chance
        if screen["kind"] == "enquiry":
            if not screen["open"] or chance.random() < 0.4:
                return {"type": "finish"}, []
            text = chance.choice(chance.choice([TYPED, self.run.requests]))
            return {"type": "ask", "text": text}, [text]
        if "limit" not in screen:
            return {"type": chance.choice(["next", "skip", "skip"])}, []
        count = screen["limit"] if screen["kind"] == "ranking" else chance.randint(1, screen["limit"])
        picks = chance.sample(screen["options"], count)
        return {"type": "choose", "options": [o["id"] for o in picks]}, [o["text"] for o in picks]


def audit(run, actions, answers):
    """Compare the database with what was acknowledged. A typed list is stored as its parts."""
    stored, lost = {(attempt, number): data for attempt, number, data in actions}, 0
    for attempt, before, after, kind, words in run.acknowledged:
        rows = [stored.pop((attempt, number), {}) for number in range(before + 1, after + 1)]
        whole = bool(rows) and all(row.get("type") == kind for row in rows)
        if whole and kind == "ask":
            whole = all(row["text"] in words[0] for row in rows)
        elif whole:
            whole = [run.options[pick] for row in rows for pick in row.get("options", [])] == words
        lost += not whole
    decisions = sum(kind in ("choose", "finish") for _, _, _, kind, _ in run.acknowledged)
    marked = len(set(map(tuple, answers)))
    return {
        "answers_lost": max(lost, decisions - marked),
        "counted_twice": max(len(stored), len(answers) - decisions),
        "actions": len(run.acknowledged),
        "decisions": decisions,
    }


def percentile_ms(times, share):
    return round(1000 * sorted(times)[int(share * (len(times) - 1))], 1)


def measure(home, database_url, folder, count, seconds):
    with Site(home, database_url) as site:
        sessions = json.loads(site.python(FURNISH.format(count=count, folder=str(folder))))
        run = Run(site.port, load_game(folder), seconds)
        with ThreadPoolExecutor(count) as pool:
            attending = [pool.submit(Student(run, *each).attend) for each in enumerate(sessions)]
            time.sleep(seconds * KILLED_AT)
            run.killed = time.monotonic()
            site.kill()
            time.sleep(1)
            site.start()
        for student in attending:
            student.result()
        found = audit(run, *json.loads(site.python(STORED)))
    print(*run.errors[:10], sep="\n", file=sys.stderr)
    return {
        "p95_ms": percentile_ms(run.times["action"], 0.95),
        "errors": len(run.errors) + found["counted_twice"],
        **found,
        "median_ms": percentile_ms(run.times["action"], 0.5),
        "p99_ms": percentile_ms(run.times["action"], 0.99),
        "p95_ms_by_request": {kind: percentile_ms(times, 0.95) for kind, times in run.times.items()},
        "requests": sum(map(len, run.times.values())),
        "outage_s": round(run.back - run.killed, 1),
        "actions_sent_again": run.resent.count("action"),
    }


def main(count=300, seconds=80):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "game"
        unpack_example(example_folders()[EXAMPLE], folder)
        results = {"sqlite": measure(Path(name) / "sqlite", None, folder, count, seconds)}
        with running_postgres() as postgres:
            results["postgresql"] = measure(
                Path(name) / "pg", postgres.new_database(), folder, count, seconds
            )
    worst = {key: max(each[key] for each in results.values()) for key in ("p95_ms", "errors", "answers_lost")}
    print(json.dumps({"students": count, "cores": cores(), **worst, **results}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
