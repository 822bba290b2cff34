"""`medgame export`"""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from medgame.cli.opening import GameFolder, open_game, warn_if_broken
from medgame.errors import GameError

_Format = Literal["html", "scorm"]
_FORMATS: dict[str, _Format] = {".html": "html", ".htm": "html", ".zip": "scorm"}


def command(
    path: GameFolder,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")],
    form: Annotated[
        _Format | None, typer.Option("--format", help="Unless given, it follows the name: .html or .zip.")
    ] = None,
) -> None:
    """Write a game as one HTML file, or as a SCORM 1.2 package. Both hold the answers."""
    from medgame.export import PAGE, scorm_package, single_file
    from medgame.story.game import standing_sign_off
    from medgame.story.game_file import replace_file

    game, folder = open_game(path)
    named = _FORMATS.get(output.suffix.lower())
    form = form or named
    if output.is_dir() or not form:
        raise GameError(f"{output} is no name for an export. Give -o one such as game.html or game.zip.")
    if os.path.realpath(output) == os.path.realpath(folder / PAGE):
        raise GameError(f"{output} is part of the game itself. Give -o another name.")
    if output.exists() and not named:
        raise GameError(f"{output} exists, and is not an earlier export. Give -o another name.")
    warn_if_broken(game)

    content = scorm_package(game, folder) if form == "scorm" else single_file(game, folder).encode()
    output.parent.mkdir(parents=True, exist_ok=True)
    replace_file(output, content)
    typer.echo(f"Wrote {output} ({len(content) / 1e6:.2f} MB). It holds the answers, so it is for practice.")
    if not standing_sign_off(game):
        since = " since it was edited" if game.sign_off else ""
        typer.echo(f"No clinician has signed it off{since}, and it tells the learner so.")
