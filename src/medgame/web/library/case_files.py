"""Reading a teacher's file in a process of its own.

PDFium is not thread-safe, and a file that hangs or crashes a parser must not take the server with it.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from medgame.errors import CaseError
from medgame.story.case import Case

MOST_CASES = 1_000
_SECONDS = 90


@dataclass(frozen=True)
class Reading:
    cases: list[Case]
    remarks: list[str]
    """What the file holds that was not read, and why."""


def read_file(path: Path, name: str) -> Reading:
    """`name` stands for the file in messages."""
    command = [sys.executable, "-P", "-m", __name__, str(path), name]
    try:
        child = subprocess.run(command, capture_output=True, timeout=_SECONDS, stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired as error:
        raise CaseError(f"Reading {name} took over {_SECONDS} seconds. Paste the case instead.") from error
    if child.returncode:
        sys.stderr.write(child.stderr.decode(errors="replace"))
        raise CaseError(f"Cannot read {name}. It may be damaged. Paste the case instead.")
    found = json.loads(child.stdout)
    if not found["cases"]:
        raise CaseError(" ".join(found["remarks"][:3]) or f"{name} holds no case.")
    return Reading([Case.model_validate(case) for case in found["cases"]], found["remarks"])


def _read(path: str, name: str) -> dict[str, list[object]]:
    from medgame.readers import BadCase, read_cases

    cases, remarks, found = list[object](), list[object](), read_cases(path)
    try:
        for case in islice(found, MOST_CASES):
            if isinstance(case, BadCase):
                remarks.append(f"Case {case.id} was not read. {case.reason}")
            else:
                cases.append(case.model_dump())
        if next(found, None):
            remarks.insert(0, f"Only the first {MOST_CASES:,} cases were read. Split the file for the rest.")
    except CaseError as error:
        remarks.insert(0, str(error).replace(path, name))
    return {"cases": cases, "remarks": remarks}


if __name__ == "__main__":
    print(json.dumps(_read(*sys.argv[1:])))
