"""Objects are fetched through their user, so that another's is a 404."""

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from medgame.web.accounts.models import User
from medgame.web.classroom.models import Assignment, Classroom, Membership
from medgame.web.library.access import entries_of
from medgame.web.library.models import Version


def class_for(teacher: User, class_id: int) -> Classroom:
    return get_object_or_404(Classroom, id=class_id, teachers=teacher)


def assignment_for(teacher: User, assignment_id: int) -> Assignment:
    assignments = Assignment.objects.with_version().select_related("classroom")
    return get_object_or_404(assignments, id=assignment_id, classroom__teachers=teacher)


def member_for(teacher: User, member_id: int) -> Membership:
    members = Membership.objects.select_related("classroom", "student")
    return get_object_or_404(members, id=member_id, classroom__teachers=teacher)


def versions_of(teacher: User) -> QuerySet[Version]:
    """The latest published version of each game in the teacher's library."""
    newer = Version.objects.filter(entry=OuterRef("entry"), number__gt=OuterRef("number"))
    versions = Version.objects.filter(~Exists(newer), entry__in=entries_of(teacher), entry__archived=False)
    return versions.select_related("entry").defer("content").order_by("entry__title", "id")
