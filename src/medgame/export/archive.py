"""A game's whole folder in a ZIP file, which every command opens once it is unzipped."""

import io
import zipfile
from pathlib import Path

from medgame.export.assets import read_assets
from medgame.export.page import PAGE, page
from medgame.story.game import Game
from medgame.story.game_file import GAME_FILE, dump_game


def game_archive(game: Game, folder: Path) -> bytes:
    assets = read_assets(game, folder, {asset.file for asset in game.assets.values()})
    return zipped({GAME_FILE: dump_game(game), PAGE: page(game).encode(), **assets})


def zipped(files: dict[str, bytes]) -> bytes:
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in files.items():
            # With no date of its own, one game always gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return package.getvalue()
