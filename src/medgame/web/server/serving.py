"""`medgame serve`, from start to stop."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from ipaddress import ip_address

from medgame.errors import MedGameError
from medgame.jobs.pool import cores
from medgame.web.server.address import public_url
from medgame.web.server.listening import WebProcesses, listen
from medgame.web.server.preparing import prepare

_MOST_WEB_PROCESSES = 4


def serve(host: str, port: int, url: str | None, say: Callable[[str], None]) -> None:
    os.environ["MEDGAME_URL"] = url = public_url(url)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listener = stack.enter_context(listen(host, port))
        bound, port = listener.getsockname()[:2]
        if not url and not ip_address(bound).is_loopback:
            raise MedGameError("To listen beyond this machine, give --url the address that people will type.")
        prepare()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        processes = stack.enter_context(closing(WebProcesses(listener, min(cores(), _MOST_WEB_PROCESSES))))
        processes.keep()
        _announce(url, f"http://{f'[{bound}]' if ':' in bound else bound}:{port}", say)
        while True:
            time.sleep(0.5)
            processes.keep()


def _announce(url: str, local: str, say: Callable[[str], None]) -> None:
    from django.conf import settings
    from django.db import connection

    from medgame.web.accounts import links
    from medgame.web.accounts.models import Role, User

    lines = [f"MedGame is at {url or local}" + (f", listening on {local}" if url else "")]
    lines.append(
        f"Its data is in {settings.SERVER_FOLDER}" + " and PostgreSQL" * (connection.vendor != "sqlite")
    )
    if url and not settings.HTTPS:
        lines.append("Without HTTPS, passwords and answers cross the network in the clear.")
    if not User.objects.filter(role=Role.TEACHER, is_active=True).exists():
        lines.append(
            f"Create the first teacher with this one-time link: {url or local}{links.invitation(None)}"
        )
    connection.close()
    say("\n".join([*lines, "Press Ctrl+C to stop."]))
