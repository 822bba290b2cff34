"""A stored attempt, brought to life for one request."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db import connection
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from medgame.play.attempt import PlayError
from medgame.play.rules import Replay
from medgame.play.script import Script
from medgame.web.accounts.models import User
from medgame.web.classroom.attempts import CLOSED
from medgame.web.classroom.models import Attempt, Extension
from medgame.web.classroom.recording import stored_actions
from medgame.web.classroom.standing import Terms
from medgame.web.library.models import Version
from medgame.web.studies.models import Period, State

# Every action and picture runs this. Building it with the ORM took a third of an action's time.
_ATTEMPT = """
SELECT a.*, v.entry_id AS entry, v.number AS version_number,
    (s.due < %s AND NOT s.accepts_late) AS past_closing
FROM classroom_attempt a
JOIN classroom_membership m ON m.id = a.member_id
JOIN library_version v ON v.id = a.version_id
LEFT JOIN classroom_assignment s ON s.id = a.assignment_id
WHERE a.id = %s AND m.student_id = %s
"""
_MOST_KEPT = 1000
# Stored actions never change, so a replay of the first few is never wrong, only behind.
_kept: OrderedDict[str, Replay] = OrderedDict()
_keeping, _loading = threading.Lock(), threading.Lock()


@dataclass(frozen=True)
class Sitting:
    attempt: Attempt
    entry: UUID
    script: Script
    past_closing: bool
    """The assignment has closed for those with no extension."""

    def check_open(self) -> None:
        attempt = self.attempt
        if attempt.assignment_id is None:
            if Period.objects.filter(attempt=attempt.id, participant__study__state=State.CLOSED).exists():
                raise PlayError("This study has closed, so there is nothing more to do.")
        elif self.past_closing and (assignment := attempt.assignment):
            extension = Extension.objects.filter(assignment=assignment, member=attempt.member_id).first()
            if Terms(assignment, extension, timezone.now()).closed:
                raise PlayError(CLOSED)

    @contextmanager
    def replaying(self) -> Iterator[Replay]:
        """The attempt as stored. An exception drops the replay, which may be ahead of the record."""
        attempt = self.attempt
        with _keeping:
            replay = _kept.pop(attempt.secret, None)
        replay = self.replay_to(attempt.steps, replay if replay and replay.step <= attempt.steps else None)
        yield replay
        with _keeping:
            _kept[attempt.secret] = replay
            if len(_kept) > _MOST_KEPT:
                _kept.popitem(last=False)

    def replay_to(self, step: int, begun: Replay | None = None) -> Replay:
        # The seed only orders options, which the seal does again from the attempt's secret.
        replay = begun or Replay(self.script, seed=0)
        for action in stored_actions(self.attempt, replay.step, step):
            replay.take(action)
        return replay


def sitting_for(user: User, attempt_id: int) -> Sitting:
    """A student's own. A teacher may read a finished assignment, in which no action is left to take."""
    student = user.id
    if user.is_teacher:
        finished = Attempt.objects.filter(assignment__classroom__teachers=user, finished_at__isnull=False)
        student = get_object_or_404(finished, id=attempt_id).member.student_id
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    if attempt_id >= 2**63 or not (rows := list(Attempt.objects.raw(_ATTEMPT, [now, attempt_id, student]))):
        raise Http404
    found: Any = rows[0]
    entry = UUID(str(found.entry))
    with _loading:  # A whole class asks at once, and one reading of the game serves them all.
        script = _script(entry, found.version_number, found.text_only)
    return Sitting(found, entry, script, bool(found.past_closing))


@lru_cache(maxsize=32)
def _script(entry: UUID, number: int, text_only: bool) -> Script:
    game = Version.objects.get(entry=entry, number=number).game
    if text_only:
        game.assets = {}
        for fact in game.chart.facts:
            fact.figures = []
    return Script(game)
