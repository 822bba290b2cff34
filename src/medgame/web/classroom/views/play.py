"""An attempt's page, its session and its assets."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from medgame.play.attempt import Action, PlayError
from medgame.play.rules import Replay
from medgame.web.access import UserRequest, signed_in
from medgame.web.accounts.models import User
from medgame.web.classroom import sitting
from medgame.web.classroom.attempts import CLOSED
from medgame.web.classroom.models import Attempt, Extension
from medgame.web.classroom.standing import Terms
from medgame.web.library.assets import asset_response
from medgame.web.library.models import Entry
from medgame.web.playing.page import Link, player_page
from medgame.web.playing.protocol import read_move, refusal, reply
from medgame.web.playing.seal import Seal

_ATTEMPTS = Attempt.objects.select_related("assignment", "version").defer("version__content")


def _attempt_for(user: User, attempt_id: int) -> Attempt:
    """A teacher may read the debrief of a finished assignment, in which no action is left to take."""
    if user.is_teacher:
        finished = _ATTEMPTS.filter(assignment__classroom__teachers=user, finished_at__isnull=False)
        return get_object_or_404(finished, id=attempt_id)
    return get_object_or_404(_ATTEMPTS, id=attempt_id, member__student_id=user.id)


@signed_in
@require_safe
def page(request: UserRequest, attempt: int) -> HttpResponse:
    found = _attempt_for(request.user, attempt)
    if found.assignment is None:
        way_out = Link("Back to the study", found.return_to)
    elif request.user.is_teacher:
        way_out = Link("Back to the student", reverse("classroom:member", args=[found.member_id]))
    else:
        way_out = Link("Back to my work", reverse("classroom:home"))
    title = sitting.rules_of(found).script.about.title
    return player_page(
        request,
        title=title,
        session_url=reverse("classroom:session", args=[found.id]),
        exit=way_out,
        at_once=found.finished_at is not None,
    )


@signed_in
@require_http_methods(["GET", "POST"])
def session(request: UserRequest, attempt: int) -> HttpResponse:
    found = _attempt_for(request.user, attempt)
    try:
        move = read_move(request) if request.method == "POST" else None
        if move is None or move.action is None:
            return _standing_view(found)
        if move.step == found.steps:
            try:
                return _act(found, move.action)
            except sitting.OvertakenError:
                found = _attempt_for(request.user, attempt)
        return _standing_view(found, moved_on=not _is_repeat(found, move.step, move.action))
    except PlayError as error:
        return refusal(error)


def _act(attempt: Attempt, action: Action) -> HttpResponse:
    if _is_closed(attempt):
        raise PlayError(CLOSED)
    with sitting.replaying(attempt) as replay:
        sitting.record(attempt, replay, Seal(attempt.secret).action(action, replay.screen))
        return _reply(attempt, replay)


def _is_closed(attempt: Attempt) -> bool:
    assignment, now = attempt.assignment, timezone.now()
    if assignment is None or not Terms(assignment, None, now).closed:
        return False
    extension = Extension.objects.filter(assignment=assignment, member=attempt.member_id).first()
    return Terms(assignment, extension, now).closed


def _is_repeat(attempt: Attempt, step: int, action: Action) -> bool:
    """Whether this very action is stored after that step, as when its acknowledgement was lost."""
    if step > attempt.steps:
        return False
    replay = sitting.replay_to(attempt, step)
    try:
        taken = list(replay.act(Seal(attempt.secret).action(action, replay.screen)))
    except PlayError:
        return False
    return taken == sitting.stored_actions(attempt, step, replay.step)


def _standing_view(attempt: Attempt, *, moved_on: bool = False) -> HttpResponse:
    with sitting.replaying(attempt) as replay:
        return _reply(attempt, replay, moved_on=moved_on)


def _reply(attempt: Attempt, replay: Replay, *, moved_on: bool = False) -> HttpResponse:
    assets_url = f"{attempt.get_absolute_url()}assets/"
    return reply(Seal(attempt.secret).view(replay.view(), assets_url), moved_on=moved_on)


@signed_in
@require_safe
def asset(request: UserRequest, attempt: int, token: str) -> HttpResponse:
    found = _attempt_for(request.user, attempt)
    file = Seal(found.secret).asset(token, sitting.rules_of(found).script.files)
    if file is None:
        raise Http404
    return asset_response(request, Entry(id=found.version.entry_id), file)
