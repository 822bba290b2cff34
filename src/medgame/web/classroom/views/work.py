"""A student's home page."""

from datetime import UTC, datetime

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from medgame.play.attempt import PlayError
from medgame.web.access import UserRequest, student
from medgame.web.classroom.attempts import start_assigned
from medgame.web.classroom.models import Assignment
from medgame.web.classroom.practice import topics_to_practise
from medgame.web.classroom.standing import standings

_NEVER = datetime.max.replace(tzinfo=UTC)


@student
@require_safe
def home(request: UserRequest) -> HttpResponse:
    members = list(request.user.memberships.select_related("classroom").order_by("id"))
    assignments = Assignment.objects.filter(classroom__members__in=members).order_by("id")
    everything = [standing for row in standings(assignments, members) for standing in row]
    finished = [attempt for standing in everything for attempt in standing.attempts if attempt.finished_at]
    context = {
        "members": members,
        "to_do": sorted((each for each in everything if each.to_do), key=lambda each: each.due or _NEVER),
        "past": [each for each in reversed(everything) if each.finished or not each.to_do],
        "topics": topics_to_practise(finished),
        "has_finished": bool(finished),
    }
    return render(request, "classroom/home.html", context)


@student
@require_POST
def start(request: UserRequest, assignment: int) -> HttpResponse:
    found = get_object_or_404(Assignment, id=assignment, classroom__members__student=request.user)
    member = get_object_or_404(found.classroom.members, student=request.user)
    try:
        return redirect(start_assigned(found, member, request.POST.get("after", "0")))
    except PlayError as error:
        messages.error(request, str(error))
        return redirect("classroom:home")
