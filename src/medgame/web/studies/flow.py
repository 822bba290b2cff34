"""How many students each arm was given, and where they stopped."""

from collections import Counter
from dataclasses import dataclass

from medgame.web.studies.design import Order, arms
from medgame.web.studies.models import Study
from medgame.web.studies.records import Record


@dataclass(frozen=True)
class Arm:
    order: Order
    allocated: int
    stopped: list[int]
    """For each step, how many have got no further."""
    finished: int

    @property
    def name(self) -> str:
        return " → ".join(condition.label for condition in self.order)

    @property
    def unfinished(self) -> int:
        return sum(self.stopped)

    @property
    def withdrawn(self) -> int:
        """Or removed from the class. Only the seed still tells that their place was given."""
        return self.allocated - self.unfinished - self.finished


def step_names(study: Study) -> list[str]:
    names = []
    for case in range(1, study.cases.count() + 1):
        for part in (", part 1", ", part 2", ", part 3") if study.crossover else ("",):
            names += [f"Case {case}{part}", f"Rating case {case}{part}"]
    return ["Quiz before", *names, "Quiz after"] if study.questions.exists() else names


def flow(study: Study, records: list[Record], steps: int) -> list[Arm]:
    allocated = Counter(study.arm(number) for number in range(study.enrolled))
    reached = Counter((record.arm, record.done) for record in records)
    return [
        Arm(arm, allocated[arm], [reached[arm, step] for step in range(steps)], reached[arm, steps])
        for arm in arms(study.design)
    ]
