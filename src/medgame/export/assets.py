"""The files that the player shows: never the rooms and poses that its pictures were composed from."""

import base64
from pathlib import Path

from medgame.errors import GameError
from medgame.play.staging import stage
from medgame.story.game import Game

FIGURE_TYPES = {"png": "image/png", "jpg": "image/jpeg", "webp": "image/webp"}


def used_assets(game: Game, folder: Path) -> dict[str, bytes]:
    return read_assets(game, folder, stage(game).files())


def figure_files(game: Game) -> set[str]:
    return {figure.file for fact in game.chart.facts for figure in fact.figures}


def read_assets(game: Game, folder: Path, files: set[str]) -> dict[str, bytes]:
    """These files, and every figure."""
    figures = figure_files(game)
    used = {}
    for file in sorted(files | figures):
        path = folder / file
        if not path.is_file():
            remedy = "Attach the figure again" if file in figures else f"Run: medgame render {folder}"
            raise GameError(f"{path} is missing. {remedy}")
        # A game from someone else must not carry this machine's files into an export.
        if not path.resolve().is_relative_to(folder.resolve()):
            raise GameError(f"{path} is a link to a file outside the game. Replace it with a copy.")
        used[file] = path.read_bytes()
    return used


def embedded_assets(game: Game, folder: Path) -> dict[str, str]:
    """Each used file as a `data:` URL."""
    types = {asset.file: asset.media_type for asset in game.assets.values()}
    return {
        file: f"data:{types.get(file) or _figure_type(file)};base64,{base64.b64encode(content).decode()}"
        for file, content in used_assets(game, folder).items()
    }


def _figure_type(file: str) -> str:
    if media_type := FIGURE_TYPES.get(file.rpartition(".")[2].replace("jpeg", "jpg")):
        return media_type
    raise GameError(f"The figure {file} is not a PNG, JPEG or WebP file.")
