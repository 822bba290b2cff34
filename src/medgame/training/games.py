"""Finding games in folders and zip files."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from medgame.errors import GameError
from medgame.story.game import Game
from medgame.story.game_file import GAME_FILE, MAX_BYTES, load_game, parse_game
from medgame.training.examples import Remark
from medgame.training.stages import TrainingError

_UNREADABLE = "games left out, as they cannot be read"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError)


def games_in(source: Path) -> Iterator[Game | Remark]:
    """A game's file or folder, a zip, or a folder that holds any of these at any depth."""
    if not source.exists():
        raise TrainingError(f"There is nothing at {source}.")
    if source.is_file():
        yield from _zipped(source) if source.suffix.lower() == ".zip" else [load_game(source)]
        return
    for folder, inner, names in os.walk(source):
        # A hidden folder is a game still being written, or a batch's own.
        inner[:] = [] if GAME_FILE in names else sorted(name for name in inner if not name.startswith("."))
        zips = sorted(name for name in names if name.lower().endswith(".zip") and not name.startswith("."))
        for name in [GAME_FILE] if GAME_FILE in names else zips:
            try:
                yield from games_in(Path(folder, name))
            except GameError as error:
                yield Remark(_UNREADABLE, str(error))


def _zipped(file: Path) -> Iterator[Game | Remark]:
    try:
        with zipfile.ZipFile(file) as archive:
            for entry in archive.infolist():
                if PurePosixPath(entry.filename.replace("\\", "/")).name == GAME_FILE:
                    yield _entry(archive, entry, f"{entry.filename} in {file}")
    except _ZIP_FAULTS as error:
        raise GameError(f"{file} cannot be read as a zip file: {error}.") from error


def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, place: str) -> Game | Remark:
    if entry.file_size > MAX_BYTES:
        return Remark(_UNREADABLE, f"{place} is over the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        with archive.open(entry) as content:
            return parse_game(content.read(MAX_BYTES), place)
    except GameError as error:
        return Remark(_UNREADABLE, str(error))
