"""A student's way through a study. One address always shows their next step."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from medgame.web.access import UserRequest, student
from medgame.web.classroom.attempts import start_attempt
from medgame.web.classroom.models import Membership
from medgame.web.studies import enrolment
from medgame.web.studies.answering import QuizForm, RatingForm
from medgame.web.studies.models import Participant, Period, State, Status, Study
from medgame.web.studies.steps import Progress, Step, with_periods


def _find(request: UserRequest, study_id: int) -> tuple[Study, Membership]:
    study = get_object_or_404(Study.objects.exclude(state=State.DRAFT), id=study_id)
    return study, get_object_or_404(Membership, classroom=study.classroom_id, student=request.user)


@student
def take_part(request: UserRequest, study: int) -> HttpResponse:
    found, member = _find(request, study)
    if request.method != "POST":
        return _respond(request, found, member)
    with transaction.atomic():
        found.lock()
        return _respond(request, found, member)


def _respond(request: UserRequest, study: Study, member: Membership) -> HttpResponse:
    participant = with_periods(study.participants.filter(member=member)).first()
    context: dict[str, Any] = {"study": study, "status": participant and participant.status}
    if not participant or participant.status != Status.ENROLLED:
        invited = study.state == State.OPEN and context["status"] != Status.WITHDRAWN
        return render(request, "studies/consent.html" if invited else "studies/ended.html", context)
    progress = context["progress"] = Progress(participant, study.questions.exists())
    step = progress.current
    if not step or study.state != State.OPEN:
        return render(request, "studies/ended.html", context)
    posted = request.method == "POST"
    # A second click, or an old tab, names a step that is already done.
    if posted and request.POST.get("step") != str(progress.done):
        return redirect(request.path)
    form = _form(step, participant, request.POST if posted else None)
    if posted and form.is_valid():
        return redirect(_take(step, participant, form, request) or request.path)
    if period := step.period:
        context |= {"period": period, "cases": study.cases.count()}
        if step.kind == "read" and period.opened_at:
            context["case"] = period.case.version.game.case
    page = "quiz" if isinstance(form, QuizForm) else step.kind
    return render(request, f"studies/steps/{page}.html", context | {"form": form, "step": step})


def _form(step: Step, participant: Participant, data: Any) -> forms.Form:
    if not step.period:
        return QuizForm(data, participant, step.kind)
    return RatingForm(data) if step.kind == "rate" else forms.Form(data)


def _take(step: Step, participant: Participant, form: forms.Form, request: UserRequest) -> str | None:
    """Store what the step gave. Returns where to go, if not to the next step."""
    if isinstance(form, QuizForm):
        setattr(participant, step.kind, form.answers())
        participant.save(update_fields=[step.kind])
        return None
    assert step.period
    period = step.period
    if step.kind == "rate":
        period.ratings = form.cleaned_data
    elif step.kind == "read":
        _read(period, finished="read" in request.POST)
    elif not period.attempt:
        period.attempt = start_attempt(
            participant.member,
            period.case.version,
            return_to=request.path,
            text_only=period.condition == "text",
        )
    period.save()
    return period.attempt.get_absolute_url() if step.kind == "play" and period.attempt else None


def _read(period: Period, *, finished: bool) -> None:
    if not period.opened_at:
        period.opened_at = timezone.now()
    elif finished:
        period.read_at = timezone.now()


@student
@require_POST
def consent(request: UserRequest, study: int) -> HttpResponse:
    found, member = _find(request, study)
    try:
        if request.POST.get("answer") == "agree":
            enrolment.enrol(found, member, request.POST.get("edition", ""))
        elif request.POST.get("answer") == "decline":
            enrolment.decline(found, member)
    except enrolment.StudyError as error:
        messages.error(request, str(error))
    return redirect("studies:take-part", found.id)


@student
@require_POST
def withdraw(request: UserRequest, study: int) -> HttpResponse:
    enrolment.withdraw(*_find(request, study))
    return redirect("studies:take-part", study)
