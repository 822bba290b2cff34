"""An attempt's page, its session and its assets."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from medgame.play.attempt import Action, PlayError
from medgame.play.rules import Replay
from medgame.web.access import UserRequest, signed_in
from medgame.web.classroom.models import Attempt
from medgame.web.classroom.recording import OvertakenError, record, stored_actions
from medgame.web.classroom.sitting import Sitting, sitting_for
from medgame.web.library.assets import asset_response
from medgame.web.library.models import Entry
from medgame.web.playing.page import Link, player_page
from medgame.web.playing.protocol import read_move, refusal, reply
from medgame.web.playing.seal import Seal


@signed_in
@require_safe
def page(request: UserRequest, attempt: int) -> HttpResponse:
    sitting = sitting_for(request.user, attempt)
    found = sitting.attempt
    if found.assignment_id is None:
        way_out = Link("Back to the study", found.return_to)
    elif request.user.is_teacher:
        way_out = Link("Back to the student", reverse("classroom:member", args=[found.member_id]))
    else:
        way_out = Link("Back to my work", reverse("classroom:home"))
    return player_page(
        request,
        title=sitting.script.about.title,
        session_url=reverse("classroom:session", args=[found.id]),
        exit=way_out,
        at_once=found.finished_at is not None,
        all_media=found.assignment_id is None,
    )


@signed_in
@require_http_methods(["GET", "POST"])
def session(request: UserRequest, attempt: int) -> HttpResponse:
    sitting = sitting_for(request.user, attempt)
    try:
        move = read_move(request) if request.method == "POST" else None
        if move is None or move.action is None:
            return _as_it_stands(sitting)
        if move.step == sitting.attempt.steps:
            try:
                return _act(sitting, move.action)
            except OvertakenError:
                sitting = sitting_for(request.user, attempt)
        return _as_it_stands(sitting, moved_on=not _is_repeat(sitting, move.step, move.action))
    except PlayError as error:
        return refusal(error)


def _act(sitting: Sitting, action: Action) -> HttpResponse:
    sitting.check_open()
    attempt = sitting.attempt
    with sitting.replaying() as replay:
        record(attempt, replay, Seal(attempt.secret).action(action, replay.screen))
        return _reply(attempt, replay)


def _is_repeat(sitting: Sitting, step: int, action: Action) -> bool:
    """Whether this very action is stored after that step, as when its acknowledgement was lost."""
    attempt = sitting.attempt
    if step > attempt.steps:
        return False
    replay = sitting.replay_to(step)
    try:
        taken = list(replay.act(Seal(attempt.secret).action(action, replay.screen)))
    except PlayError:
        return False
    return taken == stored_actions(attempt, step, replay.step)


def _as_it_stands(sitting: Sitting, *, moved_on: bool = False) -> HttpResponse:
    with sitting.replaying() as replay:
        return _reply(sitting.attempt, replay, moved_on=moved_on)


def _reply(attempt: Attempt, replay: Replay, *, moved_on: bool = False) -> HttpResponse:
    assets_url = f"{attempt.get_absolute_url()}assets/"
    return reply(Seal(attempt.secret).view(replay.view(), assets_url), moved_on=moved_on)


@signed_in
@require_safe
def asset(request: UserRequest, attempt: int, token: str) -> HttpResponse:
    sitting = sitting_for(request.user, attempt)
    file = Seal(sitting.attempt.secret).asset(token, sitting.script.files)
    if file is None:
        raise Http404
    return asset_response(request, Entry(id=sitting.entry), file)
