"""A benchmark's cases: `train.jsonl` and `test.jsonl`."""

import re
from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from medgame.bench.stored import BenchError, Record, parse_lines
from medgame.readers.ids import safe_id
from medgame.story.case import Case

Split = Literal["train", "test"]

_PATIENT_UID = re.compile(r"(\d{5,9})-\d+")


class BenchCase(Record):
    id: str
    specialty: str
    text: str
    title: str = ""
    split: Split = "test"
    overlap: bool = False
    """Another patient of the same article is on the other side of the split."""
    credit: str = ""
    licence: str = ""

    @field_validator("id")
    @classmethod
    def _names_a_folder(cls, id: str) -> str:
        if safe_id(id) != id:
            raise ValueError("an id takes letters, digits, dots and dashes, since it names a folder")
        return id

    def as_case(self) -> Case:
        return Case(**self.model_dump(include=set(Case.model_fields)))


def article_of(case_id: str) -> str:
    """A PMC-Patients id is the article's number, a dash and the patient's. Other ids stand alone."""
    found = _PATIENT_UID.fullmatch(case_id)
    return found[1] if found else case_id


def read_split(bench: Path, split: Split) -> list[BenchCase]:
    file = bench / f"{split}.jsonl"
    if not file.is_file():
        raise BenchError(f"There is no {file}. Build a benchmark with: medgame bench build FILE -o {bench}")
    return [case.model_copy(update={"split": split}) for case in read_case_lines(file)]


def read_case_lines(file: Path) -> list[BenchCase]:
    with file.open("rb") as lines:
        cases = list(parse_lines(BenchCase, lines, file))
    # Each id names a folder, and some file systems ignore case.
    ids = Counter(case.id.casefold() for case in cases)
    if repeated := next((id for id, count in ids.items() if count > 1), None):
        raise BenchError(f"{file} has more than one case with the id {repeated}.")
    return cases
