"""A real `medgame serve` on loopback, and visitors who use it over HTTP."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx2

PASSWORD = "correct horse battery"


class Visitor(httpx2.Client):
    """Keeps cookies, follows redirects, and posts forms with their CSRF token."""

    def __init__(self, url, **options):
        super().__init__(base_url=url, follow_redirects=True, trust_env=False, timeout=120, **options)

    def submit(self, path, data=None, **options):
        if "medgame_csrf" not in self.cookies:
            self.get("/sign-in/")
        headers = {"X-CSRFToken": self.cookies["medgame_csrf"], "Origin": str(self.base_url).rstrip("/")}
        return self.post(path, data=data, headers=headers, **options)

    def sign_in(self, username, password=PASSWORD):
        return self.submit("/sign-in/", {"username": username, "password": password})


class Site:
    """`start` again after `kill` or `stop` keeps the port and the data."""

    def __init__(self, home, database_url=None, env=None, arguments=()):
        self.home, self.port, self.arguments = Path(home), 0, list(arguments)
        self.home.mkdir(parents=True, exist_ok=True)
        self.log = self.home / "serve.log"
        self.env = {"MEDGAME_HOME": str(home), "DATABASE_URL": database_url or ""} | (env or {})

    def __enter__(self):
        return self.start()

    def __exit__(self, kind, *_):
        self.stop()
        assert kind or "Traceback" not in self.log.read_text(), self.log.read_text()

    def start(self):
        command = [sys.executable, "-m", "medgame", "serve", "--port", str(self.port), *self.arguments]
        with self.log.open("a") as log:
            since = log.tell()
            self.process = subprocess.Popen(command, env=os.environ | self.env, stdout=log, stderr=log)
        while "Ctrl+C" not in (said := self.log.read_bytes()[since:].decode()):
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.05)
        self.said = said
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", said)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.first_link = next(iter(re.findall(r"one-time link: (\S+)", said)), None)
        return self

    def kill(self):
        """As `kill -9` does. The server's other processes must then end by themselves."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def first_teacher(self, username="teacher", name="Test Teacher"):
        visitor = Visitor(self.url)
        visitor.submit(self.first_link, {"name": name, "username": username, "password": PASSWORD})
        assert "medgame_session" in visitor.cookies
        return visitor

    def python(self, code):
        """Run code with Django loaded on this site's data, to furnish it quickly. Returns what it prints."""
        tests = str(Path(__file__).parents[1])
        result = subprocess.run(
            [sys.executable, "-c", f"import medgame.web; medgame.web.setup()\n{code}"],
            env=os.environ | self.env | {"PYTHONPATH": tests},
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, result.stderr
        return result.stdout
