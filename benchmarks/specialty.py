"""How often the specialty classifier agrees with a set of labels.

    python benchmarks/specialty.py CASES LABELS

CASES is a table that MedGame reads. LABELS is JSON Lines with `patient_uid` and `specialty`, which is one of
the eight or "other". The odd lines are the half that may be studied when the classifier's lists are changed.
Keep the even lines unread, since only they say how it does on new cases.
"""

import json
import sys
from pathlib import Path

from medgame.clinical.specialty import specialty_of
from medgame.readers import read_cases
from medgame.reporting.statistics import proportion

OTHER = "other"


def agreement(pairs: list[tuple[str, str]]) -> dict[str, float] | None:
    agreed = sum(label == guess for label, guess in pairs)
    if found := proportion(agreed, len(pairs)):
        ends = {"share": found.value, "low": found.low, "high": found.high}
        return {"agreed": agreed, "n": found.n} | {name: round(value, 3) for name, value in ends.items()}
    return None


def figures(pairs: list[tuple[str, str]]) -> dict[str, object]:
    return {
        "nine_classes": agreement(pairs),
        "labelled_one_of_eight": agreement([pair for pair in pairs if pair[0] != OTHER]),
        "assigned_one_of_eight": agreement([pair for pair in pairs if pair[1] != OTHER]),
    }


def main(cases_file: str, labels_file: str) -> None:
    cases = {case.id: case for case in read_cases(cases_file)}
    labels = [json.loads(line) for line in Path(labels_file).read_bytes().splitlines() if line.strip()]
    pairs = [(label["specialty"], specialty_of(cases[label["patient_uid"]]) or OTHER) for label in labels]
    print(
        json.dumps({"studied": figures(pairs[::2]), "held_out": figures(pairs[1::2]), "all": figures(pairs)})
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
