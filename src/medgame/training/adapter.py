"""An adapter's folder: the record of how it was made, and its checkpoints."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import Field

from medgame.bench.stored import Record, read_record, write_record
from medgame.llm.local_cases import RECORD_FILE, CaseMark
from medgame.story.data import Data
from medgame.training.stages import TrainingError

_STATE_FILE = "trainer_state.json"


class Recipe(Data):
    """The options of `medgame train fit` that decide the result."""

    rank: int = Field(default=32, ge=1)
    alpha: int = Field(default=64, ge=1)
    epochs: int = Field(default=2, ge=1)
    learning_rate: float = Field(default=2e-4, gt=0)
    batch_size: int = Field(default=8, ge=1)
    max_tokens: int | None = Field(default=None, ge=1)
    skip_long: bool = False
    seed: int = 0


class Ending(Data):
    steps: int
    losses: list[float]
    """At each step, for each token of the replies."""


class AdapterRecord(Record):
    """It is written before the first step, so a checkpoint's cases are known too."""

    base: str
    base_revision: str | None
    settings: Recipe
    examples_digest: str
    device: str
    processes: int
    versions: dict[str, str]
    stages: dict[str, int]
    sources: dict[str, int]
    too_long: list[str]
    """The examples that were left out."""
    finished: Ending | None = None
    cases: list[CaseMark]


def earlier_record(folder: Path) -> AdapterRecord | None:
    if (folder / RECORD_FILE).is_file():
        return read_record(AdapterRecord, folder / RECORD_FILE)
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise TrainingError(f"{folder} holds something that is not an adapter of ours. Give -o a new folder.")
    return None


@contextmanager
def claimed(folder: Path, record: AdapterRecord) -> Iterator[None]:
    """Two runs in one folder would delete each other's checkpoints."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise TrainingError(f"Another command is training in {folder}. Wait for it to end.") from None
    with lock:
        write_record(record, folder / RECORD_FILE)
        yield


def require_same(folder: Path, earlier: AdapterRecord, now: AdapterRecord) -> None:
    """A checkpoint counts steps, so with other examples or batches it would resume in the wrong place."""

    def choices(record: AdapterRecord) -> dict[str, object]:
        options = {f"--{name.replace('_', '-')}": value for name, value in record.settings}
        return options | {
            "--base": (record.base, record.base_revision),
            "the examples": record.examples_digest,
            "the number of processes": record.processes,
        }

    if changed := [name for name, value in choices(now).items() if choices(earlier)[name] != value]:
        raise TrainingError(
            f"{folder} was trained otherwise: this run changes {', '.join(changed)}. "
            f"Its {RECORD_FILE} says how it began. Give -o a new folder to start afresh."
        )


def checkpoints(folder: Path) -> list[Path]:
    """Oldest first."""
    found = [path for path in folder.glob("checkpoint-*") if path.name.removeprefix("checkpoint-").isdigit()]
    return sorted(found, key=lambda path: int(path.name.removeprefix("checkpoint-")))


def last_whole_checkpoint(folder: Path) -> Path | None:
    """The trainer writes its state last, so a checkpoint that was cut short has none."""
    for checkpoint in reversed(checkpoints(folder)):
        try:
            json.loads((checkpoint / _STATE_FILE).read_bytes())
        except (FileNotFoundError, ValueError):
            continue
        return checkpoint
    return None
