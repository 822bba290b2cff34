"""`medgame batch`"""

import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from medgame.cli import media_options, options, sharing_options
from medgame.cli.make import AWAITING_REPLIES

if TYPE_CHECKING:
    from medgame.jobs.batch.outcome import Outcome

_PROBLEMS_SHOWN = 10
_SECONDS_BETWEEN_LOG_LINES = 10


def command(
    context: typer.Context,
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Case reports, or tables of them; - is standard input."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the games and the report.")],
    level: options.Level = "clinical",
    language: options.Language = "en",
    objectives: options.Objectives = None,
    model: options.Model = "offline",
    director_model: options.DirectorModel = None,
    base_url: options.BaseUrl = None,
    method: options.Method = "staged",
    repairs: options.Repairs = 2,
    concurrency: options.Concurrency = 8,
    timeout: options.Timeout = None,
    allow_identifiers: options.AllowIdentifiers = False,
    media: options.Media = "images",
    image_tool: media_options.ImageTool = "builtin",
    speech_tool: media_options.SpeechTool = "builtin",
    video_tool: media_options.VideoTool = "builtin",
    media_base_url: media_options.MediaBaseUrl = None,
    requests_per_minute: sharing_options.RequestsPerMinute = None,
    shared: sharing_options.Shared = False,
) -> None:
    """Make a game from every case in these files. Run it again to resume."""
    from medgame.jobs.batch.ledger import REPORT_FILE
    from medgame.jobs.batch.running import run_batch

    settings = options.settings_from(context)
    progress = _Progress()
    try:
        with progress.spinner:
            run_batch(
                files,
                output,
                settings,
                progress.hear,
                shared=shared,
                requests_per_minute=requests_per_minute,
                notify=progress.say,
            )
    except KeyboardInterrupt:
        typer.echo(f"Stopped after {progress}. The same command resumes the batch.", err=True)
        raise typer.Exit(130) from None
    typer.echo(f"{progress}. Each has a line in {output / REPORT_FILE}")
    counts = progress.counts
    if counts["awaiting"]:
        typer.echo(
            "Paste each .request.md file that the report lists into a new chat, save the answer beside it "
            "as .reply.json, and run the same command again."
        )
        raise typer.Exit(AWAITING_REPLIES)
    if counts["failed"]:
        typer.echo("The same command tries the failed cases again.")
    if counts["failed"] or not counts["made"]:
        raise typer.Exit(1)


class _Progress:
    """A live line in a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self.spinner = self._console.status("Starting")
        self.counts: Counter[str] = Counter()
        self._standing = self._with_errors = self._problems = 0
        self._started = self._logged = time.monotonic()

    def say(self, notice: str) -> None:
        self._console.print(notice)

    def hear(self, outcome: "Outcome", stands: bool) -> None:
        self.counts[outcome.status] += 1
        self._standing += stands
        self._with_errors += bool(outcome.errors)
        if problem := outcome.reason or outcome.note:
            self._problems += 1
            if self._problems <= _PROBLEMS_SHOWN:
                self._console.print(f"{outcome.id} {outcome.status}: {problem}")
            elif self._problems == _PROBLEMS_SHOWN + 1:
                self._console.print("Further reasons are only in the report.")
        now = time.monotonic()
        rate = (self.counts.total() - self._standing) * 60 / max(now - self._started, 1)
        line = f"{self} ({rate:,.0f} a minute)"
        self.spinner.update(line)
        if not self._console.is_terminal and now - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._console.print(line)
            self._logged = now

    def __str__(self) -> str:
        total = self.counts.total()
        parts = [
            f"{self.counts['made']:,} made"
            + f" ({self._with_errors:,} with errors)" * bool(self._with_errors)
        ]
        for status, label in (("refused", "refused"), ("awaiting", "awaiting replies"), ("failed", "failed")):
            parts += [f"{self.counts[status]:,} {label}"] * bool(self.counts[status])
        earlier = f"; {self._standing:,} of these from an earlier run" * bool(self._standing)
        return f"{total:,} {'case' if total == 1 else 'cases'}: {', '.join(parts)}{earlier}"
