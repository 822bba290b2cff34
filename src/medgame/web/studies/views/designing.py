"""A teacher's pages for setting a study up, opening it and closing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from medgame.web.access import UserRequest, teacher
from medgame.web.accounts.models import User
from medgame.web.classroom.access import class_for
from medgame.web.studies.design import RATINGS
from medgame.web.studies.enrolment import StudyError, delete_study
from medgame.web.studies.forms import MOST_QUESTIONS, QuestionForm, StudyForm
from medgame.web.studies.models import Question, State, Study


def study_for(user: User, study_id: int) -> Study:
    return get_object_or_404(Study.objects.select_related("classroom"), id=study_id, classroom__teachers=user)


@contextmanager
def _editing(study: Study) -> Iterator[None]:
    """The lock keeps the first enrolment from landing in the middle of an edit."""
    with transaction.atomic():
        study.lock()
        if study.enrolled:
            raise StudyError("A student has enrolled, so the design is frozen. Copy the study to change it.")
        study.edition += 1
        study.save(update_fields=["edition"])
        yield


def _page(request: UserRequest, name: str, study: Study, **context: object) -> HttpResponse:
    return render(request, f"studies/{name}.html", {"study": study, "classroom": study.classroom, **context})


@teacher
def new(request: UserRequest, classroom: int) -> HttpResponse:
    study = Study(classroom=class_for(request.user, classroom))
    form = StudyForm(request.POST or None, request.user, study)
    if form.is_valid():
        with transaction.atomic():
            form.save()
        return redirect(study)
    return _page(request, "form", study, form=form)


@teacher
@require_safe
def overview(request: UserRequest, study: int) -> HttpResponse:
    found = study_for(request.user, study)
    cases = found.cases.select_related("version__entry").defer("version__content")
    assigned = found.classroom.assignments.filter(version__entry__in=cases.values("version__entry"))
    return _page(request, "study", found, cases=cases, assigned=assigned, ratings=RATINGS)


@teacher
def edit(request: UserRequest, study: int) -> HttpResponse:
    found = study_for(request.user, study)
    form = StudyForm(request.POST or None, request.user, found)
    try:
        if form.is_valid():
            with _editing(found):
                form.save()
            return redirect(found)
    except StudyError as error:
        form.add_error(None, str(error))
    return _page(request, "form", found, form=form)


@teacher
def quiz_question(request: UserRequest, study: int, question: int | None = None) -> HttpResponse:
    found = study_for(request.user, study)
    asked = Question(study=found) if question is None else get_object_or_404(found.questions, id=question)
    form = QuestionForm(request.POST or None, asked)
    try:
        if form.is_valid():
            with _editing(found):
                form.save()
                _check_quiz(found)
            if "another" in request.POST:
                messages.success(request, f"Question {found.questions.count()} is saved.")
                return redirect("studies:new-question", found.id)
            return redirect(f"{found.get_absolute_url()}#quiz")
    except StudyError as error:
        form.add_error(None, str(error))
    return _page(request, "question", found, form=form, editing=question)


def _check_quiz(study: Study) -> None:
    questions = [(each.prompt, *each.options) for each in study.questions.all()]
    if len(questions) > MOST_QUESTIONS:
        raise StudyError(f"A quiz holds at most {MOST_QUESTIONS} questions.")
    if len(set(questions)) < len(questions):
        raise StudyError("The quiz already has this question.")


@teacher
@require_POST
def delete_question(request: UserRequest, study: int, question: int) -> HttpResponse:
    found = study_for(request.user, study)
    try:
        with _editing(found):
            found.questions.filter(id=question).delete()
    except StudyError as error:
        messages.error(request, str(error))
    return redirect(f"{found.get_absolute_url()}#quiz")


@teacher
@require_POST
@transaction.atomic
def change_state(request: UserRequest, study: int) -> HttpResponse:
    """Closing is for good, since it shows the seed, and since results could otherwise decide when to stop."""
    found = study_for(request.user, study)
    found.lock()
    if (found.state, request.POST.get("to")) == (State.DRAFT, State.OPEN):
        found.state = State.OPEN
    elif (found.state, request.POST.get("to")) == (State.OPEN, State.CLOSED):
        found.state = State.CLOSED if found.enrolled else State.DRAFT
    found.save(update_fields=["state"])
    return redirect(found)


@teacher
@require_POST
@transaction.atomic
def copy(request: UserRequest, study: int) -> HttpResponse:
    found = study_for(request.user, study)
    made = found.classroom.studies.create(title=found.title, design=found.design, consent=found.consent)
    for case in found.cases.all():
        made.cases.create(version_id=case.version_id, number=case.number)
    for question in found.questions.all():
        made.questions.create(prompt=question.prompt, options=question.options)
    messages.success(request, "This is the copy: a draft with a new seed and no students.")
    return redirect(made)


@teacher
@require_POST
def delete(request: UserRequest, study: int) -> HttpResponse:
    found = study_for(request.user, study)
    delete_study(found)
    return redirect(found.classroom)
