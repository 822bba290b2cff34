"""The studies' cards on the classroom's pages."""

from typing import Any

from django import template
from django.db.models import Q

from medgame.web.accounts.models import User
from medgame.web.classroom.models import Classroom
from medgame.web.studies.models import Participant, State, Status, Study
from medgame.web.studies.steps import Progress, with_periods

register = template.Library()


@register.inclusion_tag("studies/class_card.html")
def class_studies(classroom: Classroom) -> dict[str, Any]:
    return {"classroom": classroom, "studies": classroom.studies.all()}


@register.inclusion_tag("studies/student_card.html")
def student_studies(student: User) -> dict[str, Any]:
    """A closed study stays for those who took part, since they may still withdraw."""
    answers = {p.study_id: p for p in with_periods(Participant.objects.filter(member__student=student))}
    enrolled = [study for study, participant in answers.items() if participant.status == Status.ENROLLED]
    studies = Study.objects.filter(
        Q(state=State.OPEN) | Q(id__in=enrolled), classroom__members__student=student
    )
    return {"rows": [_row(study, answers.get(study.id)) for study in studies]}


def _row(study: Study, participant: Participant | None) -> dict[str, Any]:
    note, action = "You are invited. It is voluntary, and not marked.", "Read about it"
    if participant and participant.status != Status.ENROLLED:
        note, action = "You are not taking part.", ""
    elif participant:
        progress = Progress(participant, study.questions.exists())
        note, action = f"{progress.done} of {len(progress.steps)} steps done.", "Continue"
        if not progress.current or study.state == State.CLOSED:
            note, action = "It has closed." if progress.current else "You have finished. Thank you.", ""
    return {"study": study, "note": note, "action": action}
