"""`medgame play`"""

from typing import Annotated

import typer

from medgame.cli.opening import GameFolder, open_game, show_in_browser, warn_if_broken


def command(
    path: GameFolder,
    text: Annotated[bool, typer.Option("--text", help="Play in the terminal.")] = False,
) -> None:
    """Play a game in the browser, or in the terminal."""
    from medgame.export import PAGE, write_page
    from medgame.play.terminal import play_in_terminal

    game, folder = open_game(path)
    warn_if_broken(game)
    if text:
        play_in_terminal(game, folder)
        return
    # The page holds a copy of the game, which an edit to game.json would leave behind.
    write_page(game, folder)
    typer.echo(f"Opening {folder / PAGE}")
    show_in_browser(folder / PAGE)
