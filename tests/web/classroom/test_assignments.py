"""Setting work, which attempt counts, and the gradebook."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from support.classes import NEXT, Sitter, assign, start
from support.furniture import entry_of, person, published
from support.studying import page_of, text_of

from medgame.web.classroom.gradebook import Gradebook
from medgame.web.classroom.models import Assignment, Attempt, Extension
from medgame.web.classroom.standing import standing_of

DAY = timedelta(days=1)
TERMS = {"mode": "graded", "counting": "first", "attempt_limit": 1}


def made(assignment, member, *attempts):
    """Each is (percent, days from now of its last action, whether it is finished), and took a day."""
    for number, (percent, days, finished) in enumerate(attempts, 1):
        at = timezone.now() + days * DAY
        played = {"percent": percent, "steps": 5, "acted_at": at, "finished_at": at if finished else None}
        played["started_at"] = at - DAY
        assignment.attempts.create(member=member, version=assignment.version, number=number, **played)


THREE = [(40, -9, True), (90, -8, True), (60, -7, True)]


@pytest.mark.parametrize(
    ("counting", "due", "attempts", "mark", "status"),
    [
        ("first", None, THREE, 40, "finished"),
        ("best", None, THREE, 90, "finished"),
        ("last", None, THREE, 60, "finished"),
        ("first", 1, [], None, "not started"),
        ("first", -1, [], 0, "missing"),
        ("first", 1, [(30, -2, False)], None, "in progress"),
        ("first", -1, [(30, -2, False)], 30, "unfinished"),
        ("last", 1, [(80, -3, True), (30, -2, False)], 80, "finished"),
        ("last", -1, [(80, -3, True), (30, -2, False)], 30, "unfinished"),
        ("last", -2.5, [(80, -4, True), (30, -2, False)], 30, "unfinished"),
        ("best", -5, [(70, -2, True)], 70, "late"),
        ("best", -5, [(50, -6, True), (100, -2, True)], 50, "finished"),
        ("last", -5, [(50, -6, True), (10, -2, False)], 50, "finished"),
        ("last", -5, [(90, -3, True), (0, -2, False)], 90, "late"),
        ("best", -5, [(50, -3, True), (100, -2, True)], 50, "late"),
    ],
)
def test_which_attempt_counts(classroom, version, member, counting, due, attempts, mark, status):
    assignment = assign(classroom, version, counting=counting, due=due and timezone.now() + due * DAY)
    made(assignment, member, *attempts)
    standing = standing_of(assignment, member)
    assert (standing.mark, standing.status) == (mark, status)


def test_a_graded_attempt_must_be_finished_and_the_limit_holds(
    student, as_student, as_teacher, member, version
):
    assignment = assign(member.classroom, version, attempt_limit=2)
    first = start(student, assignment)
    assert start(student, assignment) == first
    Sitter(first).play_out()
    assert start(student, assignment, after=0) == first, "An old page's Start button uses no attempt."
    Sitter(start(student, assignment)).play_out(well=False)
    assert start(student, assignment) is None
    assert "Play again" not in as_student.get("/work/").text
    extension = f"/assignments/{assignment.id}/extensions/{member.id}/"
    as_teacher.post(extension, {"extra_attempts": 1})
    assert start(student, assignment).number == 3
    as_teacher.post(extension, {"extra_attempts": 0})
    assert not Extension.objects.exists()


def test_practice_may_start_again_and_closed_work_may_not(student, classroom, version):
    practice = assign(classroom, version, mode="practice")
    assert [start(student, practice).number for _ in range(2)] == [1, 2]
    assert start(student, assign(classroom, version, due=timezone.now(), accepts_late=False)) is None
    assert start(student, assign(classroom, version, due=timezone.now()))


def test_an_extension_never_shortens_the_time(member, assignment):
    assignment.due = timezone.now() + 5 * DAY
    Extension.objects.create(assignment=assignment, member=member, due=timezone.now() - DAY)
    assert standing_of(assignment, member).due == assignment.due


@pytest.mark.parametrize(
    ("terms", "granted"),
    [({"accepts_late": False}, False), ({"counting": "best"}, False), ({"mode": "practice"}, True)],
)
def test_extra_attempts_that_would_be_no_use_ask_for_a_date(as_teacher, member, version, terms, granted):
    assignment = assign(member.classroom, version, due=timezone.now() - DAY, attempt_limit=1, **terms)
    page = f"/assignments/{assignment.id}/extensions/{member.id}/"
    refused = "give a new date too" in as_teacher.post(page, {"extra_attempts": 1}).text
    assert (refused, Extension.objects.exists()) == (not granted, granted)
    as_teacher.post(page, {"extra_attempts": 2, "due": "2090-01-01T12:00"})
    assert standing_of(assignment, member).attempt_limit == 3


def test_the_teacher_can_tell_namesakes_and_latecomers(as_teacher, as_student, member, version):
    classroom = member.classroom
    classroom.members.update(joined=timezone.now() - 2 * DAY)
    for username in ("emile1", "emile2"):
        student = person(username, "student")
        student.name = "Émile Roux"
        student.save()
        classroom.members.create(student=student)
    assignment = assign(classroom, version, due=timezone.now() - DAY, accepts_late=False)
    for path in (assignment.get_absolute_url(), f"/classes/{classroom.id}/gradebook/"):
        rows = page_of(as_teacher.get(path)).xpath("//tbody/tr")
        assert [(text_of(row[0]), "Joined late" in text_of(row)) for row in rows] == [
            ("Émile Roux emile1", True),
            ("Émile Roux emile2", True),
            ("Test Student student", False),
        ]
    assert "your mark is 0%" in as_student.get("/work/").text


def test_a_due_date_is_read_in_the_teachers_zone_and_shown_in_the_students(
    as_teacher, as_student, classroom, version
):
    as_teacher.cookies["medgame_zone"], as_student.cookies["medgame_zone"] = "Europe/Paris", "Asia/Tokyo"
    assert "In Europe/Paris time" in as_teacher.get(f"/classes/{classroom.id}/assign/").text
    typed = {"version": version.id, "due": "2090-07-01T17:00", "zone": "America/New_York"}
    as_teacher.post(f"/classes/{classroom.id}/assign/", TERMS | typed)
    assignment = Assignment.objects.get()
    assert assignment.due == datetime(2090, 7, 1, 21, tzinfo=UTC)
    assert "2 Jul 2090, 06:00 JST" in as_student.get("/work/").text
    assert 'value="2090-07-01T23:00"' in as_teacher.get(f"/assignments/{assignment.id}/edit/").text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"title": "Week 3: myocardial infarction"}, "gives the diagnosis away"),
        ({"title": "Taken"}, "already has"),
        ({"due": "2001-01-01T10:00"}, "has passed"),
        ({"due": "9999-12-31T23:59", "zone": "America/New_York"}, "Check the year"),
        ({"due": "2090-03-26T01:30", "zone": "Europe/London"}, "ambiguous or it may not exist"),
        ({"attempt_limit": 0, "zone": "../nowhere"}, "greater than or equal to 1"),
        ({"version": "another's"}, "Select a valid choice"),
    ],
)
def test_a_bad_assignment_names_the_cause(as_teacher, classroom, version, typed, cause):
    assign(classroom, version, title="Taken")
    if "version" in typed:
        typed = {"version": published(entry_of(person("another"))).id}
    assert (
        cause
        in as_teacher.post(f"/classes/{classroom.id}/assign/", TERMS | {"version": version.id} | typed).text
    )
    assert Assignment.objects.count() == 1


def test_a_game_chosen_in_the_library_is_carried_to_the_form(as_teacher, classroom, version):
    form = f"/classes/{classroom.id}/assign/?version={version.id}"
    assert form in as_teacher.get(f"/classes/?version={version.id}").text
    assert f'value="{version.id}" selected' in as_teacher.get(form).text
    assert "assign/" not in as_teacher.get("/classes/?version=x").text


def test_practice_cannot_become_graded_once_it_has_been_played(as_teacher, student, classroom, version):
    practice = assign(classroom, version, mode="practice")
    start(student, practice)
    as_teacher.post(f"/assignments/{practice.id}/edit/", TERMS | {"title": "Renamed"})
    practice.refresh_from_db()
    assert (practice.title, practice.mode) == ("Renamed", "practice")
    as_teacher.post(f"/assignments/{practice.id}/delete/")
    assert not Attempt.objects.exists()


def test_the_gradebook_as_csv(as_teacher, member, classroom, version):
    member.student.name = '=HYPERLINK("x"), Zoë'
    member.student.save()
    classroom.members.create(student=person("@absent", "student"))
    made(assign(classroom, version, title="+One", due=timezone.now() - DAY), member, (75, -2, True))
    made(assign(classroom, version, title="Two"), member, (50, -2, True))
    made(assign(classroom, version, title="Three", mode="practice"), member, (0, -2, True))
    response = as_teacher.get(f"/classes/{classroom.id}/gradebook.csv")
    heading, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert heading[:5] == ["Name", "Username", "Graded mean", "'+One: score", "'+One: status"]
    assert heading[-1] == "Three (practice): version"
    assert ["|".join(row) for row in rows] == [
        """'=HYPERLINK("x"), Zoë|student|62.5|75|finished|1|1|50|finished|1|1|0|finished|1|1""",
        "Test @Absent|'@absent|0.0|0|missing|0|||not started|0|||not started|0|",
    ]


def test_half_a_tenth_in_the_mean_rounds_up(member, version):
    for mark in (95, 90, 0, 0):
        made(assign(member.classroom, version), member, (mark, -2, True))
    assert Gradebook(member.classroom).rows[0].mean == 46.3


def test_pages_cost_no_more_queries_with_more_work(
    as_teacher, as_student, member, version, django_assert_max_num_queries
):
    classroom = member.classroom
    members = [member, *(classroom.members.create(student=person(f"s{n}", "student")) for n in range(20))]
    for number in range(20):
        assignment = assign(classroom, version, title=str(number))
        for each in members if number == 19 else [member]:
            made(assignment, each, (50, -1, True))
    pages = [f"/classes/{classroom.id}/{tab}" for tab in ("", "students/", "gradebook/", "gradebook.csv")]
    for page in [*pages, f"/members/{member.id}/", assignment.get_absolute_url(), "/work/"]:
        with django_assert_max_num_queries(12):
            assert (as_student if page == "/work/" else as_teacher).get(page).status_code == 200


def test_topics_come_from_the_first_finished_attempt(student, as_student, assignment):
    sitter = Sitter(start(student, assignment))
    sitter.send(NEXT)
    assert "Topics to practise" not in as_student.get("/work/").text
    sitter.read_on()
    sitter.answer(well=False)
    assert sitter.play_out() == 75
    assert Sitter(start(student, assignment)).play_out() == 100
    topics = as_student.get("/work/").context["topics"]
    assert [(topic.name, topic.percent, topic.worst.number) for topic in topics] == [("History", 0, 1)]
