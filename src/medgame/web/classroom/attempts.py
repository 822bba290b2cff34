"""Starting an attempt."""

from django.db import IntegrityError, transaction

from medgame.play.attempt import PlayError
from medgame.web.classroom.models import Assignment, Attempt, Membership
from medgame.web.classroom.standing import standing_of
from medgame.web.library.models import Version

CLOSED = "This assignment has closed. Ask your teacher if you need more time."


def start_attempt(
    member: Membership, version: Version, *, return_to: str, text_only: bool = False
) -> Attempt:
    """An attempt outside any assignment, and so outside the gradebook. It plays at `get_absolute_url()`."""
    return Attempt.objects.create(member=member, version=version, return_to=return_to, text_only=text_only)


def start_assigned(assignment: Assignment, member: Membership, seen: str) -> Attempt:
    """`seen` is how many attempts the student's page showed, so a second click opens what the first began."""
    standing = standing_of(assignment, member)
    made = standing.attempts
    if made and (seen != str(len(made)) or (standing.unfinished and assignment.graded)):
        return made[-1]
    if not standing.may_start:
        raise PlayError(CLOSED if standing.closed else "You have used all your attempts.")
    place = {"assignment": assignment, "member": member, "number": len(made) + 1}
    try:
        with transaction.atomic():
            return Attempt.objects.create(**place, version_id=assignment.version_id)
    except IntegrityError:
        # Two starts at once want the same number, so they share one attempt and cannot pass the limit.
        return Attempt.objects.get(**place)
