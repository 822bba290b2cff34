"""The start of a worker process: `python -m medgame.jobs.worker`, as `pool` runs it.

Its orders come as a line on standard input, since they hold the database's password.
"""

import json
import os
import signal
import sys
import threading
import traceback


def _end_with_parent() -> None:
    """The pipe closes however the parent ends, even by `kill -9`. Tools such as ffmpeg go too."""
    while os.read(0, 1):
        pass
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    try:
        _orders = json.loads(sys.stdin.buffer.readline())
        # The imports take seconds, so the watch begins first.
        threading.Thread(target=_end_with_parent, daemon=True).start()
        from medgame.jobs.working import Worker

        Worker(**_orders).run()
    except Exception:
        traceback.print_exc()
        # DBOS's threads would keep the process alive.
        os._exit(1)
