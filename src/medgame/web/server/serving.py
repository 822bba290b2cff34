"""`medgame serve`, from start to stop."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from ipaddress import ip_address
from typing import NoReturn

from filelock import FileLock, Timeout

from medgame.errors import MedGameError
from medgame.home import home
from medgame.jobs.coordinator import Coordinator
from medgame.jobs.server import coordinate
from medgame.jobs.stopping import uninterrupted
from medgame.jobs.work import cores
from medgame.web.server.address import public_url
from medgame.web.server.listening import WebProcesses, listen
from medgame.web.server.preparing import prepare

_MOST_WEB_PROCESSES = 4
_JOBS_AT_ONCE = 4

Say = Callable[[str], None]


def serve(host: str, port: int, url: str | None, requests_per_minute: float | None, say: Say) -> None:
    os.environ["MEDGAME_URL"] = url = public_url(url)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listeners = list(map(stack.enter_context, listen(host, port, min(cores(), _MOST_WEB_PROCESSES))))
        bound, port = listeners[0].getsockname()[:2]
        if not url and not ip_address(bound).is_loopback:
            raise MedGameError("To listen beyond this machine, give --url the address that people will type.")
        try:
            stack.enter_context(FileLock(home("server") / "lock", timeout=1))
        except Timeout:
            raise MedGameError(
                f"Another server is using {home('server')}. Stop it, or set MEDGAME_HOME to another folder."
            ) from None
        with uninterrupted():
            prepare()
            processes = stack.enter_context(closing(WebProcesses(listeners)))
            jobs = coordinate("medgame.web.jobs", _JOBS_AT_ONCE, requests_per_minute, say)
            stack.enter_context(closing(jobs))
            say(_greeting(url, f"http://{f'[{bound}]' if ':' in bound else bound}:{port}"))
        _supervise(processes, jobs, say)


def _supervise(processes: WebProcesses, jobs: Coordinator, say: Say) -> NoReturn:
    from medgame.web.library.dispatching import Dispatcher

    dispatcher = Dispatcher(jobs)
    while True:
        with uninterrupted():
            processes.keep()
        try:
            dispatcher.keep()
        except MedGameError as error:
            # Students can play on without the workers.
            say(str(error))
        time.sleep(0.25)


def _greeting(url: str, local: str) -> str:
    from django.conf import settings
    from django.db import connection

    from medgame.web.accounts import links
    from medgame.web.accounts.models import Role, User
    from medgame.web.library import offer

    database = "" if connection.vendor == "sqlite" else " and PostgreSQL"
    lines = [
        f"MedGame is at {url}, listening on {local}" if url else f"MedGame is at {local}",
        f"Its data is in {settings.SERVER_FOLDER}{database}",
        *offer.left_out(),
    ]
    if url and not settings.HTTPS:
        lines.append("Without HTTPS, passwords and answers cross the network in the clear.")
    if not User.objects.filter(role=Role.TEACHER, is_active=True).exists():
        link = f"{url or local}{links.invitation(None)}"
        lines.append(f"Create the first teacher with this one-time link: {link}")
    return "\n".join([*lines, "Press Ctrl+C to stop."])
