"""Web processes that share one socket, since one Python process uses one core."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from multiprocessing.process import BaseProcess

from medgame import web
from medgame.errors import MedGameError

_THREADS = 6
_CONNECTIONS = 2000
# Windows cannot poll, and selects among at most 512 sockets.
_CONNECTIONS_ON_WINDOWS = 500


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise MedGameError(
            f"Cannot listen on {host} at port {port}: {error.strerror}. Give --port or --host another value."
        ) from None


class WebProcesses:
    def __init__(self, listener: socket.socket, size: int) -> None:
        self._listener, self._size = listener, size
        self._processes: list[BaseProcess] = []

    def keep(self) -> None:
        """Start those that are missing, or have died."""
        self._processes = [process for process in self._processes if process.is_alive()]
        while len(self._processes) < self._size:
            process = multiprocessing.get_context("spawn").Process(target=_serve, args=[self._listener])
            process.start()
            self._processes.append(process)

    def close(self) -> None:
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.join()


def _serve(listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    web.setup()

    import waitress
    from django.conf import settings
    from django.core.handlers.wsgi import WSGIHandler
    from django.urls import reverse

    reverse("home")  # Loads every view before the first request waits for it.
    gc.freeze()  # Or each full collection would stall every request to walk the loaded code.
    # A thread that holds SQLite's write lock needs the interpreter again after each statement.
    sys.setswitchinterval(0.0005)
    behind_proxy = {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for"}}
    # On this exit, waitress lets the requests in hand finish.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    waitress.serve(
        WSGIHandler(),
        _quiet=True,
        sockets=[listener],
        ident="",
        threads=_THREADS,
        asyncore_use_poll=True,
        connection_limit=_CONNECTIONS_ON_WINDOWS if os.name == "nt" else _CONNECTIONS,
        # Up to here, what is too large gets the site's own explanation.
        max_request_body_size=2 * settings.MOST_TEACHER_BYTES,
        **(behind_proxy if settings.HTTPS else {}),
    )


def _end_with_parent() -> None:
    """However the parent ends, the port must come free."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
