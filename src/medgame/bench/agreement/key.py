"""The key to the rating sheets. It stays with the games, and no rater sees it."""

from pathlib import Path

from medgame.bench.judging.verdicts import VERDICTS
from medgame.bench.runs import Track
from medgame.bench.stored import Record, read_record
from medgame.story.data import Data, Id


class Item(Data):
    """One game and track, on one rater's sheet."""

    rater: str
    track: Track
    case: str
    authors: list[str]
    """More than one if they made the very same thing."""
    content: Id
    rubric: Id


class Key(Record):
    items: dict[str, Item] = {}
    """By the code on the sheet."""


def key_file(games: Path) -> Path:
    return games / VERDICTS / "rating-key.json"


def read_key(games: Path) -> Key:
    return read_record(Key, key_file(games)) if key_file(games).exists() else Key()
