"""`medgame make`"""

from pathlib import Path
from typing import Annotated

import typer

from medgame.cli import media_options, options
from medgame.cli.opening import show_in_browser

AWAITING_REPLIES = 3


def command(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="CASE", help="A case report's file, or - for standard input.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The game's folder.")],
    case_id: Annotated[str | None, typer.Option("--case", help="Which case, in a file of several.")] = None,
    open_page: Annotated[bool, typer.Option("--open", help="Open the game in the browser.")] = False,
    diagnosis: Annotated[
        str | None,
        typer.Option(help="The final diagnosis, if the report is unclear.", rich_help_panel="Story"),
    ] = None,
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
) -> None:
    """Make a game from a case report."""
    from medgame.checks import check_game
    from medgame.cli.check import print_finding, tally
    from medgame.llm import AwaitingReplies
    from medgame.pipeline import make_game, read_case

    settings = options.settings_from(context)
    case = read_case(source, case_id)
    try:
        game = make_game(case, output, settings, progress=lambda step: typer.echo(step, err=True))
    except AwaitingReplies as waiting:
        typer.echo(waiting)
        raise typer.Exit(AWAITING_REPLIES) from None

    page = output / "index.html"
    decisions = sum(scene.decision is not None for scene in game.storyline.main_scenes())
    typer.echo(f'Made "{game.storyline.title}": {len(game.storyline.acts)} acts, {decisions} decisions.')
    findings = check_game(game)
    for finding in findings:
        if finding.severity == "error" or finding.code in ("uncertain-diagnosis", "task-failed"):
            print_finding(finding)
    if findings:
        typer.echo(f"To review: {tally(findings)}. List them with: medgame check {output}")
    typer.echo(f"No clinician has reviewed it yet. To play, open {page}")
    if open_page:
        show_in_browser(page)
