"""A class's marks, for the page and for a spreadsheet."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from medgame.reporting.spreadsheet import Cell
from medgame.web.classroom import roster
from medgame.web.classroom.models import Assignment, Classroom, Membership
from medgame.web.classroom.standing import Standing, standings


@dataclass(frozen=True)
class Row:
    member: Membership
    standings: list[Standing]

    @property
    def mean(self) -> float | None:
        """Over graded assignments. Missing work is 0 once it is due, and is left out until then."""
        marks = [each.mark for each in self.standings if each.assignment.graded and each.mark is not None]
        # A half rounds up, as in a game's score and in a spreadsheet. `round` makes 46.25 into 46.2.
        return math.floor(10 * sum(marks) / len(marks) + 0.5) / 10 if marks else None


class Gradebook:
    def __init__(self, classroom: Classroom) -> None:
        self.assignments: list[Assignment] = list(classroom.assignments.with_version().order_by("id"))
        members = roster.by_name(classroom)
        self.rows = list(map(Row, members, standings(self.assignments, members)))

    def cells(self) -> Iterator[list[Cell]]:
        titles = [f"{each.title}{'' if each.graded else ' (practice)'}" for each in self.assignments]
        parts = ("score", "status", "attempts", "version")
        yield ["Name", "Username", "Graded mean", *(f"{title}: {part}" for title in titles for part in parts)]
        for row in self.rows:
            student = row.member.student
            yield [
                student.name,
                student.username,
                row.mean,
                *(c for each in row.standings for c in _cells(each)),
            ]


def _cells(standing: Standing) -> list[Cell]:
    version = standing.counted.version.number if standing.counted else None
    return [standing.mark, standing.status, len(standing.attempts), version]
