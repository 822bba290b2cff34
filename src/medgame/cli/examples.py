"""`medgame examples`"""

from pathlib import Path
from typing import Annotated

import typer

from medgame.cli.opening import show_in_browser
from medgame.errors import GameError


def command(
    name: Annotated[str | None, typer.Argument(help="The example to unpack. Leave out to list them.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Its folder; by default, its name.")
    ] = None,
    open_page: Annotated[bool, typer.Option("--open", help="Open the game in the browser.")] = False,
) -> None:
    """List the example games, or unpack one with its case report."""
    from medgame.examples import example_folders
    from medgame.story.game_file import load_game

    examples = example_folders()
    if name is None:
        for known, folder in examples.items():
            game = load_game(folder)
            typer.echo(f"{known:18}{game.chart.patient.label:12}{game.storyline.title}")
        typer.echo("\nAll are fictional and model-written, and no clinician has reviewed them.")
        typer.echo("Play one with: medgame examples NAME --open")
        return
    if name not in examples:
        raise GameError(f"There is no example named {name}. Choose from: {', '.join(examples)}.")

    from medgame.pipeline.unpacking import unpack_example

    folder = output or Path(name)
    unpack_example(examples[name], folder)
    typer.echo(f"Unpacked. To play, open {folder / 'index.html'}")
    if open_page:
        show_in_browser(folder / "index.html")
