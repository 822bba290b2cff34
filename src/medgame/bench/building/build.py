"""Building a benchmark from a file."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import get_args

from medgame.bench.building.drawing import Quotas, largest_size, split_by_patient
from medgame.bench.building.shuffling import shuffled_cases
from medgame.bench.cases import BenchCase, Split, article_of, read_case_lines
from medgame.bench.stored import BenchError, as_lines
from medgame.clinical.specialty import SPECIALTIES, specialty_of
from medgame.designer.suitability import require_patient_case
from medgame.errors import CaseError
from medgame.readers import BadCase
from medgame.readers.ids import safe_id
from medgame.story.case import Case
from medgame.story.game_file import replace_file


@dataclass
class Built:
    cases: list[BenchCase] = field(default_factory=list)
    looked_at: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)
    """By reason."""

    def account(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.passed_over.most_common())
        return f"Looked at {self.looked_at:,} cases" + (f", and passed over {reasons}." if reasons else ".")


def build(
    file: Path, per_specialty: int, seed: int, allow_overlap: bool, progress: Callable[[Built], None]
) -> Built:
    built, quotas = Built(), Quotas(per_specialty, allow_overlap)
    articles: list[list[str]] = []
    with closing(shuffled_cases(file, seed)) as cases:
        for _, group in groupby(_usable(cases, quotas, built), key=lambda case: article_of(case.id)):
            patients = list(group)
            articles.append([patient.specialty for patient in patients])
            for patient, side in zip(patients, quotas.place(articles[-1]), strict=True):
                built.cases += [patient.model_copy(update={"split": side})] if side else []
            progress(built)
            if quotas.full:
                break
        else:
            raise BenchError(_too_few(file, articles, per_specialty, allow_overlap, built))
    if allow_overlap:
        built.cases = split_by_patient(built.cases, per_specialty, seed)
    return built


def _usable(cases: Iterable[Case | BadCase], quotas: Quotas, built: Built) -> Iterator[BenchCase]:
    seen: set[bytes] = set()
    for case in cases:
        built.looked_at += 1
        if isinstance(case, BadCase):
            built.passed_over["unreadable"] += 1
            continue
        marks = {hashlib.sha256(mark.casefold().encode()).digest()[:8] for mark in (case.id, case.text)}
        if marks & seen:
            built.passed_over["repeated"] += 1
        elif not (specialty := specialty_of(case)):
            built.passed_over["of other specialties"] += 1
        # The slowest step, so it is spared for the many cases that come after their specialty is full.
        elif quotas.wants(specialty) and not _is_a_patient(case):
            built.passed_over["not of one human patient"] += 1
        else:
            seen |= marks
            yield BenchCase(**case.model_dump() | {"id": safe_id(case.id)}, specialty=specialty)


def _is_a_patient(case: Case) -> bool:
    try:
        require_patient_case(case)
    except CaseError:
        return False
    return True


def _too_few(file: Path, articles: list[list[str]], wanted: int, allow_overlap: bool, built: Built) -> str:
    counts = Counter(specialty for article in articles for specialty in article)
    lines = [f"{file} has too few cases for {wanted:,} of each specialty:"]
    lines += [f"  {specialty:<26}{counts[specialty]:>7,}" for specialty in SPECIALTIES]
    lines.append(built.account())
    size = largest_size(articles, wanted, allow_overlap)
    if size < min(counts[specialty] for specialty in SPECIALTIES):
        lines.append("Some are lost by keeping each article on one side, which --allow-overlap does not do.")
    lines.append(
        f"The most that it allows is --per-specialty {size}."
        if size
        else "Every specialty needs a case. Give a larger file, or --download."
    )
    return "\n".join(lines)


def require_room(folder: Path) -> None:
    """An earlier benchmark may be replaced, and no other file."""
    if folder.exists() and not folder.is_dir():
        raise BenchError(f"{folder} is a file, and a benchmark needs a folder. Give -o another name.")
    for file in filter(Path.exists, (folder / f"{split}.jsonl" for split in get_args(Split))):
        try:
            ours = all("format" in case.model_fields_set for case in read_case_lines(file))
        except BenchError:
            ours = False
        if not ours:
            raise BenchError(f"{file} was not written by medgame bench build. Give -o another folder.")


def write_splits(cases: list[BenchCase], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for split in get_args(Split):
        replace_file(folder / f"{split}.jsonl", as_lines(case for case in cases if case.split == split))
