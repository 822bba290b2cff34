"""`medgame worker`"""

import signal

import typer


def command() -> None:
    """Lend this machine to the batches, benchmarks and server that use the PostgreSQL in DATABASE_URL."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        from medgame.jobs.database import shared_database
        from medgame.jobs.joining import work_for_others

        work_for_others(shared_database(), _say)
    except KeyboardInterrupt:
        _say("Stopped. Any jobs that were in progress are left to other workers.")


def _say(notice: str) -> None:
    typer.echo(notice, err=True)
