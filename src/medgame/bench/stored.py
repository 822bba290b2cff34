"""What the benchmark's stored files share: a format number, and a clear message when one cannot be read."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import ValidationError

from medgame.errors import MedGameError
from medgame.story.data import Data
from medgame.story.game_file import replace_file

FORMAT = 1


class BenchError(MedGameError):
    """A benchmark or a run cannot be read, or cannot be used as asked."""


class Record(Data):
    format: Literal[1] = 1


R = TypeVar("R", bound=Record)


def parse(kind: type[R], content: bytes, place: object) -> R:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise BenchError(f"{place} is not valid JSON: {error}.") from error
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise BenchError(f"{place} has format {version}, and this MedGame reads up to {FORMAT}. Upgrade it.")
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        field = "/".join(map(str, fault["loc"])) or "it"
        raise BenchError(f"{place} cannot be used ({field}: {fault['msg']}).") from error


def read_record(kind: type[R], file: Path) -> R:
    return parse(kind, file.read_bytes(), file)


def write_record(record: Record, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    replace_file(file, record.model_dump_json(indent=1).encode() + b"\n")


def parse_lines(kind: type[R], lines: Iterable[bytes], file: Path) -> Iterator[R]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield parse(kind, line, f"Line {number} of {file}")


def as_lines(records: Iterable[Record]) -> bytes:
    return b"".join(record.model_dump_json().encode() + b"\n" for record in records)
