"""Web processes that share one port, since one Python process uses one core."""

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

_BACKLOG = 1024
_THREADS = 6
_CONNECTIONS = 2000
# Windows cannot poll, and selects among at most 512 sockets.
_CONNECTIONS_ON_WINDOWS = 500


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each process, all on one port.

    On a shared socket the quickest process takes most of a class's connections, and keeps them. Linux deals
    them out evenly among separate ones.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Alone at first, or it could join another server's sockets without an error.
        first = socket.create_server((host, port), family=family, backlog=_BACKLOG)
        if sys.platform != "linux":
            return [first] * count
        with first:
            address = first.getsockname()[:2]
        return [
            socket.create_server(address, family=family, backlog=_BACKLOG, reuse_port=True)
            for _ in range(count)
        ]
    except OSError as error:
        raise MedGameError(
            f"Cannot listen on {host} at port {port}: {error.strerror}. Give --port or --host another value."
        ) from None


class WebProcesses:
    def __init__(self, listeners: list[socket.socket]) -> None:
        self._listeners = listeners
        self._processes = list(map(_start, listeners))

    def keep(self) -> None:
        """Replace those that have died."""
        for number, process in enumerate(self._processes):
            if not process.is_alive():
                self._processes[number] = _start(self._listeners[number])

    def close(self) -> None:
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            process.join()


def _start(listener: socket.socket) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=[listener])
    process.start()
    return process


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
