"""Which of a benchmark's cases a run takes."""

from collections import Counter
from pathlib import Path

from medgame.bench.cases import BenchCase, Split, read_split
from medgame.bench.runs import CASES_FILE, read_run_cases
from medgame.bench.stored import BenchError, as_lines
from medgame.readers.identifiers import find_identifiers
from medgame.story.game_file import replace_file

_SHOWN = 10


def choose_cases(bench: Path, split: Split, ids: list[str], per_specialty: int | None) -> list[BenchCase]:
    cases = read_split(bench, split)
    if unknown := set(ids) - {case.id for case in cases}:
        raise BenchError(f"The {split} split of {bench} has no case {', '.join(sorted(unknown))}.")
    taken: Counter[str] = Counter()
    chosen = []
    for case in cases:
        if (not ids or case.id in ids) and taken[case.specialty] != per_specialty:
            taken[case.specialty] += 1
            chosen.append(case)
    if not chosen:
        raise BenchError(f"The {split} split of {bench} is empty.")
    return chosen


def with_earlier_cases(cases: list[BenchCase], run: Path) -> list[BenchCase]:
    """A run may grow, but its cases keep their text, and all are from one side of the split."""
    if run.exists() and not run.is_dir():
        raise BenchError(f"{run} is a file, and a run needs a folder. Give -o another name.")
    held = {case.id: case for case in read_run_cases(run)} if (run / CASES_FILE).exists() else {}
    if any("format" not in case.model_fields_set for case in held.values()):
        raise BenchError(f"{run / CASES_FILE} was not written by medgame bench run. Give -o another folder.")
    for case in cases:
        if held.setdefault(case.id, case) != case:
            raise BenchError(f"{run} has the case {case.id} from another benchmark. Give -o another folder.")
    if len({case.split for case in held.values()}) > 1:
        raise BenchError(f"{run} holds cases of the other split. Give -o another folder.")
    return list(held.values())


def keep_cases(cases: list[BenchCase], run: Path) -> None:
    replace_file(run / CASES_FILE, as_lines(cases))


def screen_cases(cases: list[BenchCase]) -> None:
    """All or none are sent, since leaving some out for one model would bias the comparison."""
    found = [(case.id, hits[0]) for case in cases if (hits := find_identifiers(f"{case.title}\n{case.text}"))]
    if found:
        lines = [f"These cases would leave your machine, and screening doubts {len(found):,} of them:"]
        lines += [f"  {id}: {hit.kind}: {hit.text}" for id, hit in found[:_SHOWN]]
        raise BenchError(
            "\n".join([*lines, "Nothing was sent. If they are published, confirm with --allow-identifiers."])
        )
