"""`medgame worker`, on a real PostgreSQL."""

import json
import queue
import signal
import threading
import time
from contextlib import ExitStack

import psutil
from support.model_server import Fault, ModelServer
from support.postgres import PASSWORD, sql
from support.recordings import Replay
from support.site import Site
from support.workers import ADD_A_GAME_WITH_NO_PICTURES, Machine, asker, is_gone, wait_for, write_cases

REQUESTS_PER_MINUTE = 600
OTHER_CONNECTIONS = "datname = current_database() AND pid <> pg_backend_pid()"


class Gate:
    """A model that holds each machine's requests until that machine is let through."""

    def __init__(self):
        self.answer = Replay("chest-pain")
        self.open = {name: threading.Event() for name in ("main-machine", "other-machine", "second-batch")}
        self.arrivals = []
        self.faults = queue.SimpleQueue()
        self.faulted_at = None

    def __call__(self, prompt):
        self.arrivals.append((asker(prompt), time.monotonic()))
        if asker(prompt) not in self.open:
            return Fault(401, {"error": {"message": "No such key."}})
        self.open[asker(prompt)].wait()
        if asker(prompt) == "other-machine" and not self.faults.empty():
            self.faulted_at = time.monotonic()
            return self.faults.get()
        return self.answer(prompt)

    def asked(self, name):
        return sum(who == name for who, _ in self.arrivals)

    def open_all(self):
        for event in self.open.values():
            event.set()


def setting(stack, postgres):
    gate = Gate()
    server = stack.enter_context(ModelServer(gate))
    stack.callback(gate.open_all)
    return gate, server, postgres.new_database()


def batch(folder, name, url, server, ids, *options):
    command = [
        "batch",
        write_cases(folder / f"{name}.jsonl", ids),
        "-o",
        folder / f"{name}-games",
        "--shared",
    ]
    command += ["--media", "none", "--repairs", "0", "--concurrency", "1", *server.options(), *options]
    return Machine(folder, name, url, *command)


def made(folder):
    lines = map(json.loads, (folder / "report.jsonl").read_text("utf-8").splitlines())
    ids = [line["id"] for line in lines if line["status"] == "made"]
    assert sorted(file.parent.name for file in folder.glob("*/game.json")) == ids
    return "".join(ids)


def holders(url):
    query = "SELECT workflow_uuid, executor_id FROM dbos.workflow_status WHERE status = 'PENDING'"
    return {id.partition("/")[2]: worker for id, worker in sql(url, query)}


def test_two_machines_share_a_batch_under_one_limit(postgres, tmp_path):
    with ExitStack() as stack:
        gate, server, url = setting(stack, postgres)
        worker = stack.enter_context(Machine(tmp_path, "other-machine", url, "worker"))
        worker.wait_to_say("Waiting for")
        limit = ("--requests-per-minute", REQUESTS_PER_MINUTE)
        main = stack.enter_context(batch(tmp_path, "main-machine", url, server, "abc", *limit))
        wait_for(lambda: gate.asked("main-machine") and gate.asked("other-machine"))
        main.wait_to_say("has joined")
        arguments = [process.cmdline() for process in main.processes() + worker.processes()]

        gate.faults.put(Fault(429, {"error": {"message": "Slow down."}}, {"Retry-After": "2"}))
        gate.open["other-machine"].set()
        wait_for(lambda: sql(url, "SELECT 1 FROM dbos.medgame_providers WHERE held_until > 0"))
        gate.open_all()
        assert main.process.wait() == 0, main.said
        worker.wait_to_say("which has ended")
        worker.process.send_signal(signal.SIGINT)
        assert worker.process.wait() == 0

    assert made(tmp_path / "main-machine-games") == "abc"
    later = [at - gate.faulted_at for _, at in gate.arrivals[2:]]
    # Only lower bounds, which a slow machine cannot break: the nth request waits for the hold and n turns.
    assert all(at > 2 + turn * 60 / REQUESTS_PER_MINUTE - 0.01 for turn, at in enumerate(later))
    assert min(gate.asked("main-machine"), gate.asked("other-machine")) > 5
    written = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert not any(PASSWORD.encode() in content for content in [*written, str(arguments).encode()])
    assert not list(tmp_path.glob("*/.*.shared"))
    for table in ("workflow_status", "queues", "medgame_queues", "medgame_workers"):
        assert sql(url, f"SELECT * FROM dbos.{table}") == []


def test_the_case_of_a_paused_stopped_or_dead_worker_goes_to_another(postgres, tmp_path):
    with ExitStack() as stack:
        gate, server, url = setting(stack, postgres)
        main = stack.enter_context(batch(tmp_path, "main-machine", url, server, "ab"))
        wait_for(lambda: gate.asked("main-machine"))

        def join():
            before = gate.asked("other-machine")
            worker = stack.enter_context(Machine(tmp_path, "other-machine", url, "worker"))
            wait_for(lambda: gate.asked("other-machine") > before)
            return worker

        def end_lease():
            sql(url, f"UPDATE dbos.medgame_workers SET expires = 0 WHERE name = '{holders(url)['b']}'")
            wait_for(lambda: "b" not in holders(url))

        worker = join()
        _, paused = worker.processes()
        paused.suspend()
        end_lease()
        paused.resume()
        wait_for(lambda: is_gone(paused) and gate.asked("other-machine") == 2)

        processes = worker.processes()
        worker.process.terminate()
        assert worker.process.wait() == 0
        assert all(map(is_gone, processes))
        assert list(holders(url)) == ["a"]

        # The case may start a fourth time only because a clean stop does not count as a death.
        join().kill()
        end_lease()
        gate.open_all()
        assert main.process.wait() == 0, main.said
    assert made(tmp_path / "main-machine-games") == "ab"


def test_an_unfit_machine_says_why_and_harms_neither_of_two_batches(postgres, tmp_path):
    metadata = tmp_path / "newer" / "medgame-99.0.dist-info" / "METADATA"
    metadata.parent.mkdir(parents=True)
    metadata.write_text("Metadata-Version: 2.1\nName: medgame\nVersion: 99.0\n")
    with ExitStack() as stack:
        gate, server, url = setting(stack, postgres)
        first = stack.enter_context(batch(tmp_path, "main-machine", url, server, "ab"))
        second = stack.enter_context(batch(tmp_path, "second-batch", url, server, "a"))
        wait_for(lambda: gate.asked("main-machine") and gate.asked("second-batch"))

        with Machine(tmp_path, "new", url, "worker", env={"PYTHONPATH": str(tmp_path / "newer")}) as newer:
            newer.wait_to_say("this machine has 99.0")
            assert len(newer.processes()) == 1

        # To a machine without the mount, the path is empty or holds an old copy.
        [marker] = (tmp_path / "second-batch-games").glob(".*.shared")
        marker.write_text("from an earlier run")
        keyless = stack.enter_context(Machine(tmp_path, "none", url, "worker", env={"OPENAI_API_KEY": ""}))
        keyless.wait_to_say("second-batch-games. Its folder is not shared with this machine")
        keyless.wait_to_say("needs an API key")
        assert len(keyless.processes()) == 1

        # As when the database restarts.
        sql(url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {OTHER_CONNECTIONS}")
        gate.open["second-batch"].set()
        assert second.process.wait() == 0, second.said
        gate.open_all()
        assert first.process.wait() == 0, first.said
    assert made(tmp_path / "main-machine-games") == "ab"
    assert made(tmp_path / "second-batch-games") == "a"


def test_a_worker_does_the_servers_jobs_in_the_servers_folder(postgres, tmp_path):
    url = postgres.new_database()
    with Site(tmp_path / "site", url) as site, Machine(tmp_path, "other-machine", url, "worker") as worker:

        def ended_with_the_servers_own_workers_paused():
            for child in psutil.Process(site.process.pid).children():
                if "medgame.jobs.worker" in child.cmdline():
                    child.suspend()
            return sql(url, "SELECT 1 FROM library_job WHERE state IN ('done', 'failed')")

        worker.wait_to_say("Joined the server")
        site.python(ADD_A_GAME_WITH_NO_PICTURES)
        wait_for(ended_with_the_servers_own_workers_paused)
        assert sql(url, "SELECT state, fault FROM library_job") == [("done", "")]
        assert list(site.home.glob("server/**/assets/*.svg"))
        assert not (tmp_path / "other-machine").exists()
