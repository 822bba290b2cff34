"""Writing a game's folder so that a failed run leaves no half-written game and damages no existing one."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from medgame.errors import GameError
from medgame.export import PAGE, write_page
from medgame.export.assets import figure_files
from medgame.story.game import Game
from medgame.story.game_file import GAME_FILE, replace_file, save_game

PREVIOUS_FILE = "game.previous.json"
_MADE_BY_A_TASK = re.compile(r"[0-9a-f]{20}")


def require_room_for_game(folder: Path) -> None:
    """Fail before any work is paid for."""
    if blocker := next((path for path in (folder, *folder.parents) if path.is_file()), None):
        raise GameError(f"{blocker} is a file, and a game needs a folder. Give -o another name.")
    if (folder / PAGE).exists() and not (folder / GAME_FILE).exists():
        raise GameError(f"{folder} holds an index.html that is not a game's. Give -o another folder.")


@contextmanager
def workspace(folder: Path, *, paid: bool = False) -> Iterator[Path]:
    """Yield where to write. A new folder appears only once it is whole.

    An existing one is written in place: assets are named by hash, so new ones disturb nothing.
    If the assets are `paid` for, an interrupted run keeps them, hidden, for the next.
    """
    if folder.exists():
        yield folder
        return
    partial = folder.with_name(f".{folder.name}.partial")
    partial.mkdir(parents=True, exist_ok=True)
    try:
        yield partial
        partial.rename(folder)
    finally:
        if not paid:
            shutil.rmtree(partial, ignore_errors=True)


def replace_game(game: Game, folder: Path) -> None:
    """Write a newly made game. The one that it replaces may hold a teacher's edits, so a copy is kept."""
    file = folder / GAME_FILE
    previous = file.read_bytes() if file.exists() else None
    update_game(game, folder)
    if previous is not None and previous != file.read_bytes():
        replace_file(folder / PREVIOUS_FILE, previous)


def update_game(game: Game, folder: Path) -> None:
    """Replace the game file and its page, each at a stroke, then remove the assets that neither uses."""
    save_game(game, folder)
    write_page(game, folder)
    used = {folder / asset.file for asset in game.assets.values()}
    used |= {folder / file for file in figure_files(game)}
    for file in (folder / "assets").glob("*.*"):
        if _MADE_BY_A_TASK.fullmatch(file.stem) and file not in used:
            file.unlink()
