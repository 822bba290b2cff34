"""Consenting, declining and withdrawing. Each holds the study's lock, so places are given one at a time."""

import secrets

from django.db import transaction
from django.db.models import QuerySet

from medgame.errors import MedGameError
from medgame.web.classroom.models import Attempt, Membership
from medgame.web.studies.design import conditions_for
from medgame.web.studies.models import Participant, Period, State, Status, Study


class StudyError(MedGameError):
    """The study is in no state for what was asked."""


@transaction.atomic
def enrol(study: Study, member: Membership, edition: str) -> None:
    """`edition` is that of the consent text which the student read. A second call changes nothing."""
    study.lock()
    if study.participants.filter(member=member).exclude(status=Status.DECLINED).exists():
        return
    if study.state != State.OPEN:
        raise StudyError("This study is not open.")
    if edition != str(study.edition):
        raise StudyError("The study has changed since you opened this page. Please read it again.")
    # Spreadsheets would read a bare run of hexadecimal digits, such as 12e4, as a number.
    place = {"status": Status.ENROLLED, "number": study.enrolled, "pseudonym": f"p{secrets.token_hex(6)}"}
    participant, _ = Participant.objects.update_or_create(study=study, member=member, defaults=place)
    arm = study.arm(study.enrolled)
    plan = [(case, each) for n, case in enumerate(study.cases.all()) for each in conditions_for(arm, n)]
    Period.objects.bulk_create(
        Period(participant=participant, number=number, case=case, condition=condition)
        for number, (case, condition) in enumerate(plan, 1)
    )
    study.enrolled += 1
    study.save(update_fields=["enrolled"])


@transaction.atomic
def decline(study: Study, member: Membership) -> None:
    study.lock()
    if study.state == State.OPEN:
        Participant.objects.get_or_create(study=study, member=member, defaults={"status": Status.DECLINED})


@transaction.atomic
def withdraw(study: Study, member: Membership) -> None:
    """The row stays, emptied, so that the student cannot enrol again for another arm."""
    study.lock()
    enrolled = study.participants.filter(member=member, status=Status.ENROLLED)
    if enrolled.exists():
        _delete_attempts(Period.objects.filter(participant__in=enrolled))
        enrolled.delete()
        Participant.objects.create(study=study, member=member, status=Status.WITHDRAWN)


@transaction.atomic
def delete_study(study: Study) -> None:
    study.lock()
    _delete_attempts(Period.objects.filter(participant__study=study))
    study.delete()


def _delete_attempts(periods: QuerySet[Period]) -> None:
    """Attempts hang from the class, so they would outlive their periods."""
    Attempt.objects.filter(id__in=periods.values("attempt")).delete()
