"""`medgame bench judge`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from medgame.cli import options, sharing_options
from medgame.cli.make import AWAITING_REPLIES
from medgame.errors import MedGameError

if TYPE_CHECKING:
    from medgame.bench.judging.hearings import Hearing
    from medgame.bench.judging.verdicts import VerdictFolder

Games = Annotated[Path, typer.Argument(metavar="FOLDER", help="A run, a folder of games, or one game.")]
OneTrack = Annotated[
    Literal["narrative", "direction"] | None,
    typer.Option("--track", case_sensitive=False, help="Only this track."),
]
Seed = Annotated[int, typer.Option("--seed", help="Decides every draw and order.")]


def command(
    folder: Games,
    model: Annotated[
        str, typer.Option("--model", help="The judge: PROVIDER:NAME, local:PATH or exchange:DIR.")
    ],
    name: Annotated[
        str | None, typer.Option("--name", help="What reports call this judge, if not by its model.")
    ] = None,
    track: OneTrack = None,
    cases: Annotated[int | None, typer.Option("--cases", min=1, help="Only a sample of this many.")] = None,
    seed: Seed = 0,
    tests: Annotated[
        list[str] | None,
        typer.Option(
            "--test",
            help="Test the judge with: all, swapped-key, invented-result, wrong-room, wrong-picture, "
            "wrong-tool, wrong-portrait, style or repeat. Can be repeated.",
        ),
    ] = None,
    before: Annotated[
        Path | None, typer.Option("--before", help="The same games before review, to compare with.")
    ] = None,
    base_url: options.BaseUrl = None,
    concurrency: options.Concurrency = 8,
    timeout: options.Timeout = None,
    allow_identifiers: options.AllowIdentifiers = False,
    requests_per_minute: sharing_options.RequestsPerMinute = None,
    shared: sharing_options.Shared = False,
) -> None:
    """Have a model score games from 1 to 10, blind to their authors. Run it again to resume."""
    from medgame.bench.judging import hearings
    from medgame.bench.judging.job import JudgeModel
    from medgame.bench.judging.sitting import Sitting
    from medgame.llm import AwaitingReplies

    if tests and before:
        raise MedGameError("Give --test or --before, but not both.")
    choice = hearings.Choice(folder, track, cases, seed)
    if before:
        hearing = hearings.comparing(choice, before)
    else:
        hearing = hearings.testing(choice, tests) if tests else hearings.scoring(choice)
    for note in hearing.notes:
        typer.echo(note, err=True)
    judge = JudgeModel(model, base_url, concurrency, timeout)
    sitting = Sitting(folder, judge, name, allow_identifiers, lambda news: typer.echo(news, err=True))
    try:
        verdicts = sitting.hear(hearing, shared=shared, requests_per_minute=requests_per_minute)
    except AwaitingReplies as waiting:
        typer.echo(waiting)
        raise typer.Exit(AWAITING_REPLIES) from None
    _report(hearing, verdicts)


def _report(hearing: "Hearing", folder: "VerdictFolder") -> None:
    from medgame.bench.judging.sitting import stored_verdicts
    from medgame.bench.judging.summaries import verdicts_table

    verdicts = stored_verdicts(hearing.exhibits, folder)
    tables = hearing.summarise(verdicts)
    for table in tables:
        typer.echo(f"{table}\n")
    tables.append(verdicts_table(hearing.exhibits, verdicts, f"{hearing.name}-reasons"))
    files = [table.save(folder.path).name for table in tables]
    scores = [score for verdict in verdicts.values() for score in verdict.scores.values()]
    typer.echo(f"Model-judged by {folder.name}: {scores.count(None):,} of {len(scores):,} scores unscored.")
    typer.echo(f"Wrote {', '.join(files)} in {folder.path}")
    if not any(scores):
        raise MedGameError(f"The judge gave no usable score. {next(iter(verdicts.values())).fault!r}")
