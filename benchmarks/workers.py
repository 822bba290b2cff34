"""One worker against two on a real PostgreSQL, and what is lost when one is killed.

    python benchmarks/workers.py

A loopback server replays a strong model's recorded replies, each after a fixed delay. Each worker is one
process that may have one request open (`--concurrency 1`), and has its own empty cache. The first is that
of `medgame batch --shared`, and the second is `medgame worker`. Times are of the whole command, start-up
included. In the third run every process of the second worker gets `kill -9` in the middle of a case, so
only its silence tells of its death.
"""

import json
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from medgame.story.game_file import load_game

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_server import ModelServer
from support.postgres import running_postgres
from support.recordings import Replay
from support.workers import Machine, asker, wait_for, write_cases

CASES = 12
CASES_WITH_A_KILL = 4
SECONDS_PER_REPLY = 0.8
KILLED_AT_REQUEST = 5


def script():
    """Each chart has its own heading and each outline its own title, so no case reuses another's replies."""
    replay, numbers = Replay("chest-pain"), count(1)

    def reply(prompt):
        recorded = replay(prompt)
        field = {"chart": "patient_label", "outline": "title"}.get(prompt.name)
        return recorded | {field: recorded[field] + "." * next(numbers)} if field else recorded

    return reply


def measure(postgres, *, cases, workers, kill=False):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(ModelServer(script(), delay=SECONDS_PER_REPLY))
        url, games, ids = postgres.new_database(), folder / "games", [f"case-{n}" for n in range(cases)]
        command = [
            "batch",
            write_cases(folder / "cases.jsonl", ids),
            "-o",
            games,
            "--shared",
            *server.options(),
        ]
        command += ["--media", "none", "--repairs", "0", "--concurrency", "1"]

        def second_asked():
            return sum(asker(prompt) == "second-machine" for prompt in server.prompts)

        started = time.perf_counter()
        batch = stack.enter_context(Machine(folder, "first-machine", url, *command))
        if workers == 2:
            second = stack.enter_context(Machine(folder, "second-machine", url, "worker"))
        if kill:
            wait_for(lambda: second_asked() >= KILLED_AT_REQUEST)
            second.kill()
        status = batch.process.wait(timeout=900)
        seconds = time.perf_counter() - started
        print(batch.said, end="", file=sys.stderr)
        lines = map(json.loads, (games / "report.jsonl").read_text("utf-8").splitlines())
        made = {load_game(games / line["id"]).case.id for line in lines if line["status"] == "made"}
        return {
            "workers": workers,
            "killed": int(kill),
            "cases": cases,
            "cases_lost": len(set(ids) - made),
            "exit_status": status,
            "seconds": round(seconds, 1),
            "requests": len(server.prompts),
            "requests_by_second_worker": second_asked(),
        }


def main() -> None:
    with running_postgres() as postgres:
        one = measure(postgres, cases=CASES, workers=1)
        two = measure(postgres, cases=CASES, workers=2)
        killed = measure(postgres, cases=CASES_WITH_A_KILL, workers=2, kill=True)
    if one["requests"] != two["requests"]:
        sys.exit(f"The two runs did not do the same work: {one} {two}")
    figures = {
        "speedup": round(one["seconds"] / two["seconds"], 2),
        "cases_lost": sum(run["cases_lost"] for run in (one, two, killed)),
        "runs": [one, two, killed],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
