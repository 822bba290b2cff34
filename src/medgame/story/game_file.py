"""Reading and writing `game.json`."""

import json
import os
from pathlib import Path

from pydantic import ValidationError

from medgame.errors import GameError
from medgame.story.game import FORMAT, Game

GAME_FILE = "game.json"
MAX_BYTES = 20_000_000
_FAULTS_SHOWN = 8


def load_game(path: str | os.PathLike[str]) -> Game:
    """Open a game, given its folder or its `game.json`."""
    file = Path(path) / GAME_FILE if Path(path).is_dir() else Path(path)
    if not file.is_file():
        raise GameError(f"There is no game at {path}. Make one with: medgame make CASE -o {path}")
    if file.stat().st_size > MAX_BYTES:
        raise GameError(f"{file} is over the limit of {MAX_BYTES // 1_000_000} MB for a game file.")
    return parse_game(file.read_bytes(), str(file))


def parse_game(content: bytes, file: str) -> Game:
    """`file` names the content in a message."""
    try:
        data = json.loads(content)
        # JSON can spell half a character, which nothing could then save or show.
        json.dumps(data, ensure_ascii=False).encode()
    except ValueError as error:
        raise GameError(f"{file} is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise GameError(f"{file} is nested too deeply to be a game.") from error
    version = data.get("format") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise GameError(f"{file} is not a MedGame game: it has no format number.")
    if version > FORMAT:
        raise GameError(f"{file} has format {version}, and this MedGame reads up to {FORMAT}. Upgrade it.")
    try:
        return Game.model_validate(data)
    except ValidationError as error:
        faults = [f"  {'/'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
        raise GameError("\n".join([f"{file} is not a valid game:", *faults[:_FAULTS_SHOWN]])) from error


def save_game(game: Game, folder: Path) -> None:
    replace_file(folder / GAME_FILE, dump_game(game))


def dump_game(game: Game) -> bytes:
    return game.model_dump_json(indent=1).encode() + b"\n"


def replace_file(path: Path, content: bytes) -> None:
    """Write a file so that a reader, or a crash, finds either the old content or the new."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
