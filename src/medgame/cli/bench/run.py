"""`medgame bench run`"""

import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from medgame.cli import options, sharing_options
from medgame.cli.make import AWAITING_REPLIES

if TYPE_CHECKING:
    from medgame.bench.running.dispatch import Standing

_WHO, _CASES = "Model", "Cases"
_PROBLEMS_SHOWN = 5
_SECONDS_BETWEEN_LOG_LINES = 10


class _Method(StrEnum):
    STAGED = "staged"
    ONE_SHOT = "one-shot"


class _Track(StrEnum):
    NARRATIVE = "narrative"
    DIRECTION = "direction"


def command(
    context: typer.Context,
    bench: Annotated[Path, typer.Argument(metavar="BENCH", help="The folder that `bench build` wrote.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The run's folder. More models can be added.")
    ],
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model", help="As for `make`; offline if none. Can be repeated.", rich_help_panel=_WHO
        ),
    ] = None,
    methods: Annotated[
        list[_Method] | None,
        typer.Option("--method", help="staged if none. Can be repeated.", rich_help_panel=_WHO),
    ] = None,
    output_mode: Annotated[
        Literal["constrained", "prompted"],
        typer.Option(help="prompted turns the server's constrained decoding off.", rich_help_panel=_WHO),
    ] = "constrained",
    base_url: options.BaseUrl = None,
    repairs: options.Repairs = 2,
    concurrency: options.Concurrency = 8,
    timeout: options.Timeout = None,
    allow_identifiers: options.AllowIdentifiers = False,
    tracks: Annotated[list[_Track] | None, typer.Option("--track", help="Both if none is named.")] = None,
    storylines: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Direct the games in DIR/CASE/, and not those of the offline designer."
        ),
    ] = None,
    split: Annotated[
        Literal["test", "train"], typer.Option(help="train is for a teacher model.", rich_help_panel=_CASES)
    ] = "test",
    per_specialty: Annotated[
        int | None, typer.Option(min=1, help="Only the first so many of each.", rich_help_panel=_CASES)
    ] = None,
    case_ids: Annotated[
        list[str] | None,
        typer.Option("--case", metavar="ID", help="Only this one. Can be repeated.", rich_help_panel=_CASES),
    ] = None,
    requests_per_minute: sharing_options.RequestsPerMinute = None,
    shared: sharing_options.Shared = False,
) -> None:
    """Run models on the narrative and direction tracks. Run it again to resume."""
    from medgame.bench.running.choosing import choose_cases
    from medgame.bench.running.dispatch import Dispatch
    from medgame.bench.running.entrants import Wishes
    from medgame.llm import AwaitingReplies

    cases = choose_cases(bench, split, case_ids or [], per_specialty)
    wishes = Wishes(
        models or ["offline"],
        [method.value for method in methods or [_Method.STAGED]],
        [track.value for track in tracks or _Track],
        options.settings_from(context),
        output_mode,
        storylines,
    )
    progress = _Progress(len(cases))
    dispatch = Dispatch(output, wishes, shared, requests_per_minute, progress.hear, progress.console.print)
    try:
        with progress.spinner:
            dispatch.through(cases, progress.finish)
    except KeyboardInterrupt:
        typer.echo("Stopped. The same command resumes the run.", err=True)
        raise typer.Exit(130) from None
    awaited = {file: why for standing in progress.finished for file, why in standing.awaited.items()}
    if awaited:
        typer.echo(f"\n{AwaitingReplies(sorted(awaited), awaited)}")
    if any(standing.problems for standing in progress.finished):
        typer.echo("Those faults count against no model. The same command tries their cases again.", err=True)
        raise typer.Exit(1)
    if awaited:
        raise typer.Exit(AWAITING_REPLIES)
    typer.echo(f"For every figure with its interval: medgame bench report {output}")


class _Progress:
    def __init__(self, cases: int) -> None:
        from rich.console import Console

        self.console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self.spinner = self.console.status("Starting")
        self.finished: list[Standing] = []
        self._cases, self._logged = cases, time.monotonic()

    def hear(self, standing: "Standing") -> None:
        line = (
            f"{standing.author.track}/{standing.author.name}: {standing.counts.total():,} of {self._cases:,}"
        )
        self.spinner.update(line)
        if not self.console.is_terminal and time.monotonic() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self.console.print(line)
            self._logged = time.monotonic()

    def finish(self, standing: "Standing") -> None:
        from medgame.bench.figures.metrics import headline

        self.finished.append(standing)
        counts = ", ".join(f"{count:,} {name}" for name, count in standing.counts.most_common() if count)
        typer.echo(f"{standing.author.track}/{standing.author.name}: {counts}")
        for line in headline(standing.author.track, standing.results):
            typer.echo(f"  {line}")
        if learned := sum(result.learned is not None for result in standing.results):
            self.console.print(
                f"  Warning: it was trained on {learned:,} of these cases, or on their articles."
            )
        for problem in standing.problems[-_PROBLEMS_SHOWN:]:
            self.console.print(f"  {problem}")
