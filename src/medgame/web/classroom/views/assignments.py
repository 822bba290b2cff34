"""Setting work, and following it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from medgame.web.access import UserRequest, teacher
from medgame.web.accounts.models import User
from medgame.web.classroom import roster
from medgame.web.classroom.access import assignment_for, class_for, versions_of
from medgame.web.classroom.forms import AssignmentForm, ExtensionForm, giveaway
from medgame.web.classroom.models import Assignment, Extension
from medgame.web.classroom.standing import standings
from medgame.web.library.models import Version


@teacher
def create(request: UserRequest, classroom: int) -> HttpResponse:
    return _form(request, Assignment(classroom=class_for(request.user, classroom)))


@teacher
def edit(request: UserRequest, assignment: int) -> HttpResponse:
    return _form(request, assignment_for(request.user, assignment))


def _form(request: UserRequest, assignment: Assignment) -> HttpResponse:
    form = AssignmentForm(request, assignment, request.user)
    if form.is_valid():
        return redirect(form.save())
    context = {
        "form": form,
        "assignment": assignment,
        "classroom": assignment.classroom,
        "has_games": versions_of(request.user).exists(),
    }
    return render(request, "classroom/assignment_form.html", context)


def _newer(teacher: User, assignment: Assignment) -> Version | None:
    version = assignment.version
    return versions_of(teacher).filter(entry=version.entry_id, number__gt=version.number).first()


@teacher
@require_safe
def page(request: UserRequest, assignment: int) -> HttpResponse:
    found = assignment_for(request.user, assignment)
    everyone = [row[0] for row in standings([found], roster.by_name(found.classroom))]
    others = found.classroom.assignments.exclude(id=found.id)
    context = {
        "assignment": found,
        "classroom": found.classroom,
        "game_title": found.version.game.storyline.title,
        "standings": everyone,
        "finished": sum(standing.finished for standing in everyone),
        "newer": _newer(request.user, found),
        "twin": others.filter(version__entry=found.version.entry_id).first() if found.graded else None,
    }
    return render(request, "classroom/assignment.html", context)


@teacher
@require_POST
def move(request: UserRequest, assignment: int) -> HttpResponse:
    found = assignment_for(request.user, assignment)
    if (newer := _newer(request.user, found)) is None:
        messages.info(request, "Your library has no newer version of this game.")
    elif fault := giveaway(found.title, newer):
        messages.error(request, fault)
    else:
        found.version = newer
        found.save(update_fields=["version"])
        messages.success(request, f"New attempts play version {newer.number}.")
    return redirect(found)


@teacher
@require_POST
def delete(request: UserRequest, assignment: int) -> HttpResponse:
    found = assignment_for(request.user, assignment)
    found.delete()
    messages.success(request, f"{found.title} is deleted, with its attempts.")
    return redirect(found.classroom)


@teacher
def extend(request: UserRequest, assignment: int, member: int) -> HttpResponse:
    found = assignment_for(request.user, assignment)
    whose = {"assignment": found, "member": get_object_or_404(found.classroom.members, id=member)}
    extension = Extension.objects.filter(**whose).first() or Extension(**whose)
    form = ExtensionForm(request, extension)
    if not form.is_valid():
        context = {"form": form, "classroom": found.classroom, **whose}
        return render(request, "classroom/extension.html", context)
    if extension.due or extension.extra_attempts:
        granted = {"due": extension.due, "extra_attempts": extension.extra_attempts}
        Extension.objects.update_or_create(granted, assignment=found, member=extension.member)
    else:
        Extension.objects.filter(**whose).delete()
    return redirect(found)
