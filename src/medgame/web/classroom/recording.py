"""Storing an attempt's actions, and reading them back."""

import threading
from contextlib import nullcontext

from django.db import connection, transaction
from django.utils import timezone
from pydantic import TypeAdapter

from medgame.play import attempt as play
from medgame.play.feedback import Result
from medgame.play.rules import Replay
from medgame.play.scoring import fault, score
from medgame.play.view import Interview, Question
from medgame.web.classroom.models import Action, Answer, Attempt

LONGEST_PAUSE_SECONDS = 300
_ACTIONS = TypeAdapter(list[play.Action])
_writing = threading.Lock()


class OvertakenError(Exception):
    """Another request stored the attempt's next action first."""


def stored_actions(attempt: Attempt, after: int, last: int) -> list[play.Action]:
    if after >= last:
        return []
    rows = Action.objects.filter(attempt_id=attempt.id, number__gt=after, number__lte=last).order_by("number")
    return _ACTIONS.validate_python(rows.values_list("data", flat=True))


def record(attempt: Attempt, replay: Replay, action: play.Action) -> None:
    """Take an action and commit it, with all that follows from it, or else commit nothing."""
    now, answered = timezone.now(), len(replay.course.answered)
    seconds = min(max((now - attempt.acted_at).total_seconds(), 0), LONGEST_PAUSE_SECONDS)
    decision = replay.screen.id if isinstance(replay.screen, Question | Interview) else ""
    actions = [
        Action(
            attempt_id=attempt.id,
            number=replay.step,
            data=taken.model_dump(),
            at=now,
            seconds=0 if place else seconds,
            decision=decision,
            status=_status(taken, replay),
        )
        for place, taken in enumerate(replay.act(action))
    ]
    answers = [_answer(attempt, result) for result in replay.course.answered[answered:]]
    totals = {"steps": replay.step, "acted_at": now, "seconds": attempt.seconds + seconds}
    if answers or replay.over:
        totals |= {
            "percent": replay.percent(replay.course.answered),
            "finished_at": now if replay.over else None,
        }
    # SQLite has one writer, and the others poll with ever longer sleeps. A lock wakes them in good time.
    turn = _writing if connection.vendor == "sqlite" else nullcontext()
    with turn, transaction.atomic():
        if not Attempt.objects.filter(id=attempt.id, steps=attempt.steps).update(**totals):
            raise OvertakenError
        Action.objects.bulk_create(actions)
        Answer.objects.bulk_create(answers)


def _status(taken: play.Action, replay: Replay) -> str:
    screen = replay.screen
    return screen.answers[-1].status if isinstance(taken, play.Ask) and isinstance(screen, Interview) else ""


def _answer(attempt: Attempt, result: Result) -> Answer:
    decision, picks = result.decision, result.picks
    return Answer(
        attempt_id=attempt.id,
        decision=decision.id,
        topic=decision.topic,
        scored=result.scored,
        rescue=result.rescue,
        picks=[option.id for option in picks],
        confidence=result.confidence or "",
        score=score(decision, picks),
        fault=fault(decision, picks) or "",
    )
