"""Where a student stands on an assignment: what they may do, and which attempt counts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils import timezone

from medgame.web.classroom.models import Assignment, Attempt, Counting, Extension, Membership


@dataclass(frozen=True)
class Terms:
    """An assignment as it applies to one student at one moment."""

    assignment: Assignment
    extension: Extension | None
    now: datetime

    @property
    def due(self) -> datetime | None:
        """An extension never brings the date forward, even if the class's own has since moved past it."""
        due, extended = self.assignment.due, self.extension and self.extension.due
        return max(due, extended) if due and extended else due

    @property
    def overdue(self) -> bool:
        return self.due is not None and self.now > self.due

    @property
    def closed(self) -> bool:
        return self.overdue and not self.assignment.accepts_late

    @property
    def attempt_limit(self) -> int | None:
        limit = self.assignment.attempt_limit
        return limit and limit + (self.extension.extra_attempts if self.extension else 0)

    def is_late(self, attempt: Attempt) -> bool:
        return self.due is not None and attempt.acted_at > self.due


@dataclass(frozen=True)
class Standing(Terms):
    member: Membership
    attempts: list[Attempt]

    @property
    def unfinished(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts and not self.attempts[-1].finished_at else None

    @property
    def finished(self) -> bool:
        return any(attempt.finished_at for attempt in self.attempts)

    @property
    def to_do(self) -> bool:
        return not self.closed and (self.unfinished is not None or not self.finished)

    @property
    def may_start(self) -> bool:
        """A graded attempt cannot be dropped for a fresh one once its feedback has been seen."""
        left = self.attempt_limit is None or len(self.attempts) < self.attempt_limit
        return left and not self.closed and not (self.unfinished and self.assignment.graded)

    @cached_property
    def counted(self) -> Attempt | None:
        """Once due, an unfinished attempt counts as it stands. Failing any other, the first begun late."""
        as_it_stands = self.overdue and self.assignment.graded
        done = [each for each in self.attempts if each.finished_at or (as_it_stands and each.steps)]
        eligible = [each for each in done if self.due is None or each.started_at <= self.due] or done[:1]
        if not eligible:
            return None
        if self.assignment.counting == Counting.BEST:
            return max(eligible, key=lambda attempt: attempt.percent)
        return eligible[0 if self.assignment.counting == Counting.FIRST else -1]

    @property
    def mark(self) -> int | None:
        """Graded work that is missing is 0."""
        if self.counted:
            return self.counted.percent
        return 0 if self.overdue and self.assignment.graded else None

    @property
    def joined_late(self) -> bool:
        return self.due is not None and self.member.joined > self.due

    @property
    def status(self) -> str:
        if self.counted:
            done = "late" if self.is_late(self.counted) else "finished"
            return done if self.counted.finished_at else "unfinished"
        if self.overdue:
            return "missing"
        return "in progress" if self.attempts else "not started"


def standings(assignments: Iterable[Assignment], members: Iterable[Membership]) -> list[list[Standing]]:
    """For each member, a standing on each assignment of their class, in two queries."""
    assignments, members, now = list(assignments), list(members), timezone.now()
    wanted = {"assignment__in": assignments, "member__in": members}
    extensions = {(e.member_id, e.assignment_id): e for e in Extension.objects.filter(**wanted)}
    attempts: dict[tuple[int, int | None], list[Attempt]] = defaultdict(list)
    for attempt in Attempt.objects.filter(**wanted).select_related("version").defer("version__content"):
        attempts[attempt.member_id, attempt.assignment_id].append(attempt)
    return [
        [
            Standing(each, extensions.get((member.id, each.id)), now, member, attempts[member.id, each.id])
            for each in assignments
            if each.classroom_id == member.classroom_id
        ]
        for member in members
    ]


def standing_of(assignment: Assignment, member: Membership) -> Standing:
    return standings([assignment], [member])[0][0]
