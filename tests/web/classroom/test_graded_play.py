"""Repeats, races and bad input lose nothing and count nothing twice."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone
from support.classes import FINISH, NEXT, Sitter, assign, start
from support.furniture import client_of, person, published
from support.playing import option

from medgame.play import Rules
from medgame.web.classroom import sitting
from medgame.web.classroom.attempts import start_attempt
from medgame.web.classroom.models import Action, Attempt, Extension
from medgame.web.classroom.recording import stored_actions
from medgame.web.library.revisions import save_revision


@pytest.fixture
def attempt(student, assignment):
    return start(student, assignment)


def test_an_attempt_is_stored_whole_and_replays_to_the_same_score(attempt):
    sitter = Sitter(attempt)
    sitter.read_on()
    Attempt.objects.update(acted_at=timezone.now() - timedelta(hours=9))
    for text in ("qqq\0zzz", "do you drink", "any sweating?"):
        sitter.send({"type": "ask", "text": text, "option": "o13"})
    assert sitter.play_out() == 100
    attempt.refresh_from_db()
    assert (attempt.percent, attempt.steps, attempt.finished_at) == (
        100,
        sitter.view["step"],
        attempt.acted_at,
    )
    assert 300 <= attempt.seconds < 400
    asked = attempt.actions.filter(decision="d1").order_by("number")[:3]
    assert [(it.data["text"], it.status) for it in asked] == [
        ("qqq zzz", "not_understood"),
        ("do you drink", "not_recorded"),
        ("any sweating?", "answered"),
    ]
    assert asked[0].data["option"] is None, "The browser cannot say what a request matched."
    assert [answer.score for answer in attempt.answers.all()] == [1] * 4
    rules = Rules(attempt.version.game)
    saved = rules.begin(7).model_copy(update={"actions": stored_actions(attempt, 0, attempt.steps)})
    assert rules.view(saved).percent == 100
    assert sitter.send(NEXT) == {"error": "The game is over."}


def test_a_repeat_is_acknowledged_again_and_another_tabs_answer_is_not_taken(attempt):
    tab = Sitter(attempt)
    tab.read_on()
    step, listed = tab.view["step"], {"type": "ask", "text": "do you smoke, any sweating"}
    first = tab.send(listed)
    assert first["view"]["step"] == step + 2
    assert tab.send(listed, step) == first
    tab.send(FINISH)
    tab.read_on()
    other, texts = Sitter(attempt), [each["text"] for each in tab.screen["options"]]
    kept = tab.send(tab.choice(*texts))
    assert other.send(other.choice(*reversed(texts))) == kept | {"moved_on": True}
    assert other.send(NEXT, step=999) == kept | {"moved_on": True}
    assert (attempt.answers.count(), attempt.actions.count()) == (2, kept["view"]["step"])


def test_a_process_that_has_missed_actions_or_all_of_them_shows_the_same(attempt):
    sitter = Sitter(attempt)
    behind = sitting._kept.pop(attempt.secret)
    sitter.read_on()
    sitter.answer()
    sitting._kept[attempt.secret] = behind
    assert Sitter(attempt).view == sitter.view
    sitting._kept.clear()
    assert Sitter(attempt).view == sitter.view


def test_an_action_that_cannot_be_stored_is_not_acknowledged(attempt, monkeypatch):
    sitter = Sitter(attempt)
    monkeypatch.setattr(Action.objects, "bulk_create", lambda rows: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sitter.send(NEXT)
    monkeypatch.undo()
    assert Sitter(attempt).view == sitter.view
    assert sitter.send(NEXT)["view"]["step"] == 1


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[" * 100_000,
        b'{"step": -1, "action": {"type": "next"}}',
        b'{"step": 1, "action": {"type": "ask", "text": "\\ud800"}}',
        b'{"step": 1, "action": {"type": "ask", "text": "%s"}}' % (b"a" * 301),
        b'{"step": 1, "action": {"type": "choose", "options": ["o11"]}}',
        b'{"step": 1, "action": {"type": "next"}}',
    ],
    ids=range(8),
)
def test_a_bad_move_is_refused_and_changes_nothing(attempt, body):
    sitter = Sitter(attempt)
    assert sitter.read_on() == "enquiry"
    assert sitter.client.post(sitter.url, body, content_type="application/json").status_code == 422
    assert Sitter(attempt).view == sitter.view


def test_the_games_own_option_ids_are_no_answer(attempt):
    sitter = Sitter(attempt)
    sitter.read_on()
    sitter.answer()
    sitter.read_on()
    ids = [each.id for each in sitter.decision.options]
    assert sitter.send({"type": "choose", "options": ids}) == {"error": "Choose among the options offered."}


def at_once(task, count=6):
    barrier = Barrier(count)

    def run(number):
        try:
            return task(number, barrier.wait)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


@pytest.mark.django_db(transaction=True)
def test_racing_starts_share_one_attempt_and_racing_answers_count_once(student, classroom, version):
    assignment = assign(classroom, version, attempt_limit=1, mode="practice")

    def press_start(number, ready):
        client = client_of(student)
        ready()
        return client.post(f"/assignments/{assignment.id}/start/", {"after": 0}).url

    assert set(at_once(press_start)) == {Attempt.objects.get().get_absolute_url()}
    attempt = Attempt.objects.get()
    tab = Sitter(attempt)
    tab.read_on()
    tab.answer()
    tab.read_on()
    texts = [each["text"] for each in tab.screen["options"]]

    def answer(number, ready):
        mine = Sitter(attempt)
        ready()
        return mine.send(mine.choice(*(texts if number % 2 else texts[::-1])))

    replies = at_once(answer)
    assert sum(reply["moved_on"] for reply in replies) == 3
    assert all(reply["view"] == replies[0]["view"] for reply in replies)
    assert (attempt.answers.count(), attempt.actions.count()) == (2, tab.view["step"] + 1)


def test_an_attempt_stays_on_its_version(student, as_teacher, assignment, attempt):
    sitter, entry, game = (
        Sitter(attempt),
        assignment.version.entry,
        assignment.version.game.model_copy(deep=True),
    )
    sitter.read_on()
    option(game, "o41").grade, option(game, "o42").grade = "poor", "best"
    save_revision(entry, entry.head, game, entry.owner, "Another key")
    newer = published(entry)
    assert "Use version 2" in as_teacher.get(assignment.get_absolute_url()).text
    as_teacher.post(f"/assignments/{assignment.id}/move/")
    assert sitter.play_out() == 100
    assert start(student, assignment).version == newer
    assert "Version 1" in as_teacher.get(f"/classes/{assignment.classroom_id}/gradebook/").text


def test_a_closed_assignment_takes_no_action_until_it_is_extended(member, assignment, attempt):
    sitter = Sitter(attempt)
    first = sitter.send(NEXT)
    assignment.due, assignment.accepts_late = timezone.now(), False
    assignment.save()
    assert sitter.send(NEXT, step=0) == first, "What was stored in time is still acknowledged."
    assert "has closed" in sitter.send(NEXT)["error"]
    Extension.objects.create(assignment=assignment, member=member, due=timezone.now() + timedelta(days=1))
    assert sitter.send(NEXT)["view"]["step"] == 2


def test_a_teacher_reads_only_the_finished_assignments_of_their_class(as_teacher, member, version, attempt):
    outside = start_attempt(member, version, return_to="/work/")
    assert as_teacher.get(Sitter(attempt).url).status_code == 404
    for each in (attempt, outside):
        Sitter(each).play_out()
    assert as_teacher.get(Sitter(attempt).url).json()["view"]["screen"]["kind"] == "debrief"
    assert as_teacher.get(Sitter(outside).url).status_code == 404
    assert client_of(person("another")).get(Sitter(attempt).url).status_code == 404
    assert client_of(member.student).get(f"/attempts/{2**64}/").status_code == 404
    assert outside.get_absolute_url() not in client_of(member.student).get("/work/").text


@pytest.mark.parametrize("played", [0, 100])
def test_an_action_costs_the_same_queries_however_many_came_before(
    attempt, played, django_assert_num_queries
):
    sitter = Sitter(attempt)
    sitter.read_on()
    for _ in range(played):
        sitter.send({"type": "ask", "text": "qqq"})
    with django_assert_num_queries(7):
        sitter.send({"type": "ask", "text": "qqq"})
