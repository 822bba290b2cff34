"""Commands that run side by side, as on several machines: each has its own home and log."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from support.recordings import case_file

ADD_A_GAME_WITH_NO_PICTURES = """
from support.furniture import entry_of, person
from medgame.web.library import work
work.remake_assets(entry_of(person("ann")))
"""


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def write_cases(file, ids):
    """Copies of one case that differ, so that none is answered from the cache of another."""
    text = case_file("chest-pain").read_text("utf-8")
    rows = [
        {"id": id, "text": f"{text}\nHe was last seen {weeks} weeks later."}
        for weeks, id in enumerate(ids, 2)
    ]
    file.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
    return file


class Machine:
    """`medgame ARGUMENTS`, in the background. Its name is its API key, so a model can tell who asks."""

    def __init__(self, folder, name, database_url, *arguments, env=None):
        self._log = folder / f"{name}.log"
        own = {"MEDGAME_HOME": str(folder / name), "DATABASE_URL": database_url, "OPENAI_API_KEY": name}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "medgame", *map(str, arguments)],
                env=os.environ | own | (env or {}),
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.kill()
        assert kind or "Traceback" not in self.said, self.said

    @property
    def said(self):
        return self._log.read_text("utf-8")

    def wait_to_say(self, words):
        wait_for(lambda: self.process.poll() is not None or words in self.said)
        assert words in self.said, self.said

    def processes(self):
        command = psutil.Process(self.process.pid)
        return [command, *command.children(recursive=True)]

    def kill(self):
        """As a power cut would: no process gets to tell anyone."""
        if self.process.poll() is None:
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


def asker(prompt):
    """The name of the machine that sent this request."""
    return prompt.headers["authorization"].removeprefix("Bearer ")
