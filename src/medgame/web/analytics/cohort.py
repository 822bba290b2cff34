"""The attempts that an assignment's analytics rest on, all of one version."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Sum

from medgame.web.classroom.models import Action, Answer, Assignment, Attempt
from medgame.web.library.models import Version

FEWEST = 10
"""Under this many answers, no discrimination is given and no question is called suspect."""
SMALL = 30


@dataclass(frozen=True)
class Cohort:
    attempts: list[Attempt]
    """Each student's first finished attempt, since a later one has seen the answers."""
    answers: dict[str, list[Answer]]
    """By decision, from those attempts."""
    seconds: dict[str, list[float]]
    standing: Counter[str]
    """Of every student in the class: `finished`, `started`, `elsewhere` (on another version) or `absent`."""
    forewarned: int
    """How many had already answered something, in an attempt that they left or on another version."""


def cohort_of(assignment: Assignment, version: Version) -> Cohort:
    """In four queries, whatever the size of the class."""
    every = list(assignment.attempts.order_by("number"))
    first: dict[int, Attempt] = {}
    for attempt in every:
        if attempt.version_id == version.id and attempt.finished_at:
            first.setdefault(attempt.member_id, attempt)
    counted = {attempt.id for attempt in first.values()}

    answers, answered = defaultdict(list), set()
    for answer in Answer.objects.filter(attempt__assignment=assignment).order_by("attempt"):
        answered.add(answer.attempt_id)
        if answer.attempt_id in counted:
            answers[answer.decision].append(answer)
    seconds = defaultdict(list)
    actions = Action.objects.filter(attempt__in=counted).exclude(decision="")
    for _, decision, spent in actions.values_list("attempt", "decision").annotate(spent=Sum("seconds")):
        seconds[decision].append(spent)

    standing = dict.fromkeys(assignment.classroom.members.values_list("id", flat=True), "absent")
    standing |= {attempt.member_id: "elsewhere" for attempt in every}
    standing |= {attempt.member_id: "started" for attempt in every if attempt.version_id == version.id}
    standing |= dict.fromkeys(first, "finished")
    earlier = (a for a in every if a.member_id in first and a.number < first[a.member_id].number)
    forewarned = {attempt.member_id for attempt in earlier if attempt.id in answered}
    return Cohort(list(first.values()), answers, seconds, Counter(standing.values()), len(forewarned))
