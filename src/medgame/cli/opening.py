"""Opening the game that a command is given."""

import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from medgame.errors import GameError

if TYPE_CHECKING:
    from medgame.story.game import Game

GameFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A game's folder.")]


def open_game(path: Path) -> "tuple[Game, Path]":
    """Return the game and its folder. Any file but `game.json` would be saved over the game beside it."""
    from medgame.story.game_file import GAME_FILE, load_game

    if path.is_file() and path.name != GAME_FILE:
        raise GameError(f"{path} is not a game's folder. Give the folder that holds the {GAME_FILE} to use.")
    return load_game(path), path if path.is_dir() else path.parent


def warn_if_broken(game: "Game") -> None:
    """The rules pass over what a hand edit has broken, so play alone would not show it."""
    from medgame.checks import check_playable

    if check_playable(game.case, game.chart, game.storyline):
        typer.echo("Warning: this game may not play or score properly. `medgame check` says why.", err=True)


def show_in_browser(page: Path) -> None:
    if not webbrowser.open(page.resolve().as_uri()):
        typer.echo(
            f"No browser could be started. Open {page} yourself, or use: medgame play --text", err=True
        )
