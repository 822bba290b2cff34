"""Who may take over a student's account, and what goes when a student or a teacher leaves."""

from django.db import transaction
from django.db.models import QuerySet

from medgame.web.accounts.models import Link, Role, User
from medgame.web.classroom.models import Classroom, Membership
from medgame.web.library.text import folded

MOST_STUDENTS = 2000


def by_name(classroom: Classroom) -> list[Membership]:
    """Sorted here, since the two databases order names differently."""
    members = classroom.members.select_related("student")
    return sorted(members, key=lambda member: (folded(member.student.name), member.student.username))


def may_reset(teacher: User, student: User) -> bool:
    """A reset link opens the whole account, so joining a second class must not give its teachers one."""
    first = student.memberships.order_by("id").values("classroom")[:1]
    return student.role == Role.STUDENT and teacher.classes_taught.filter(id__in=first).exists()


@transaction.atomic
def remove(members: QuerySet[Membership]) -> None:
    """Delete all that a class holds of these students, and the account of any who is then in no class."""
    students = list(members.values_list("student", flat=True))
    Link.objects.filter(account__in=students, sender__classes_taught__members__in=members).delete()
    members.delete()
    User.objects.filter(id__in=students, role=Role.STUDENT, memberships=None).delete()


@transaction.atomic
def remove_teacher(classroom: Classroom, teacher: User) -> None:
    Link.objects.filter(sender=teacher, account__memberships__classroom=classroom).delete()
    classroom.teachers.remove(teacher)
