"""A run's folder and its records.

cases.jsonl                          the cases that were asked for
TRACK/AUTHOR/author.json             the model, method, settings and versions
TRACK/AUTHOR/CASE/result.json        written last, so it marks the case as done
TRACK/AUTHOR/CASE/game.json          if a game or a plan was made
TRACK/AUTHOR/CASE/requests.jsonl.gz  each request, with every try at it
storylines/CASE/game.json            what every Director was given
verdicts/                            the judges' own
"""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from medgame.bench.cases import BenchCase, read_case_lines
from medgame.bench.stored import BenchError, Record, parse_lines, read_record
from medgame.story.data import Data
from medgame.story.game import Method
from medgame.story.game_file import GAME_FILE

Track = Literal["narrative", "direction"]
TRACKS: tuple[Track, ...] = get_args(Track)
OutputMode = Literal["constrained", "prompted"]
Outcome = Literal["made", "failed", "refused", "unanswered"]
"""Only `made` and `failed` are scored. `refused` is a case held to be unplayable. `unanswered` is a fault of
the provider, and the next run asks again."""


class Author(Record):
    """One model with one method, on one track."""

    name: str
    track: Track
    model: str
    """`offline`, or the model's name, which holds no key, address or folder."""
    method: Method | None = None
    output_mode: OutputMode | None = None
    """What was asked for. Each result says what the server did."""
    settings: dict[str, str | int] = {}
    versions: dict[str, str] = {}


class Validity(Data):
    """A level is None where it does not apply, as JSON does not where no model replies."""

    json_valid: bool | None = None
    schema_valid: bool | None = None
    strict_valid: bool | None = None
    tasks: dict[str, tuple[int, int]] = {}
    """On the direction track: for each tool, the tasks that pass and the tasks in all."""


class Measures(Data):
    """What the checks find in a storyline."""

    facts: int
    decisions: int
    findings: dict[str, int]
    """By code."""


class Cost(Data):
    """Replies from the cache count as they did when they were written. None is not known."""

    replies: int = 0
    input_tokens: int | None = None
    output_tokens: int | None = None
    model_seconds: float | None = None
    """The sum over replies, whether or not they were written at once."""
    seconds: float | None = None
    """By the clock, when the whole case was made in one go."""


class Result(Record):
    case: str
    outcome: Outcome
    reason: str = ""
    output_mode: OutputMode | None = None
    learned: Literal["id", "article", "text"] | None = None
    """What the case has in common with one that the model, an adapter, was trained on."""
    first: Validity = Validity()
    repaired: Validity = Validity()
    stages: dict[str, list[Validity]] = {}
    """The first reply to each writing request, by its stage."""
    draft: Measures | None = None
    """Before any critique."""
    game: Measures | None = None
    cost: Cost = Cost()

    @property
    def scored(self) -> bool:
        return self.outcome in ("made", "failed")


class StoredTry(Data):
    text: str
    faults: list[str]


class StoredRequest(Record):
    """`instructions` and `prompt` are the first message as it was sent."""

    name: str
    instructions: str
    prompt: str
    tries: list[StoredTry]
    accepted: str | None = None
    """The JSON of the try that fitted the schema and had no fault."""


@dataclass(frozen=True)
class Output:
    """What one author made of one case."""

    author: Author
    case: BenchCase
    result: Result
    folder: Path

    @property
    def game_file(self) -> Path | None:
        return self.folder / GAME_FILE if self.result.outcome == "made" else None

    def requests(self) -> list[StoredRequest]:
        file = self.folder / REQUESTS_FILE
        if not file.exists():
            return []
        with gzip.open(file) as lines:
            return list(parse_lines(StoredRequest, lines, file))


CASES_FILE = "cases.jsonl"
AUTHOR_FILE = "author.json"
RESULT_FILE = "result.json"
REQUESTS_FILE = "requests.jsonl.gz"
STORYLINES = "storylines"


def author_folder(run: Path, author: Author) -> Path:
    return run / author.track / author.name


def read_run_cases(run: Path) -> list[BenchCase]:
    if not (run / CASES_FILE).is_file():
        raise BenchError(f"There is no run at {run}. Make one with: medgame bench run BENCH -o {run}")
    return read_case_lines(run / CASES_FILE)


def read_authors(run: Path, track: Track | None = None) -> list[Author]:
    """An author's folder names it, so that renaming the folder renames the author."""
    return [
        read_record(Author, file).model_copy(update={"name": file.parent.name, "track": each})
        for each in ([track] if track else TRACKS)
        for file in sorted((run / each).glob(f"*/{AUTHOR_FILE}"))
    ]


def read_result(folder: Path) -> Result | None:
    return read_record(Result, folder / RESULT_FILE) if (folder / RESULT_FILE).exists() else None


def read_outputs(run: Path, track: Track | None = None) -> Iterator[Output]:
    """Every result so far, by track, then author, then the cases' order."""
    cases = read_run_cases(run)
    for author in read_authors(run, track):
        for case in cases:
            folder = author_folder(run, author) / case.id
            if result := read_result(folder):
                yield Output(author, case, result, folder)
