from datetime import timedelta
from statistics import correlation

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from support.classes import assign, class_of
from support.furniture import client_of, entry_of, person, published
from support.playing import option
from support.samples import sample
from support.studying import page_of, play, students, text_of

from medgame.web.classroom.models import Attempt
from medgame.web.library.revisions import save_revision

STRONG = {
    "d1": ["Associated symptoms", "Past medical history"],
    "d2": (["o21", "o22", "o23"], None),
    "d3": (["o31", "o32"], None),
    "d4": (["o41"], "certain"),
}
WEAK = {
    "d1": ["Associated symptoms", "Family history"],
    "d2": (["o22", "o21", "o23"], None),
    "d3": (["o32", "o34"], None),
    "dx": (["ox2"], None),
    "d4": (["o43"], "guessing"),
}


@pytest.fixture
def assignment(teacher):
    return assign(class_of(teacher, *students(14)), published(entry_of(teacher, sample())))


def begin(assignment, student):
    member = assignment.classroom.members.order_by("id")[student]
    number = member.attempts.count() + 1
    return Attempt.objects.create(
        assignment=assignment, member=member, version=assignment.version, number=number
    )


def sit(assignment, student, answers):
    return play(begin(assignment, student), lambda screen: answers.get(screen.id))


def read(client, assignment, query=""):
    page = page_of(client.get(f"/assignments/{assignment.id}/analytics/{query}"))
    return page, {part.get("id"): text_of(part) for part in page.xpath("//*[@id]")}


def test_a_class_in_which_the_strong_miss_the_diagnosis(assignment, as_teacher):
    sit(
        assignment,
        0,
        WEAK | {"d1": ["<b>zorbing</b> hobbies", "hobby <B>Zorbing</b>?"], "d4": (["o41"], None)},
    )
    with CaptureQueriesContext(connection) as few:
        _, shown = read(as_teacher, assignment)
    queries = len(few)
    assert "Small sample. Only 1 student has finished" in shown["main"]
    assert "too few answers" in shown["decision-4"]
    assert "suspects" not in shown

    for student in range(1, 4):
        sit(assignment, student, WEAK | {"d4": (["o41"], None)})
    for student in range(4, 11):
        sit(assignment, student, STRONG | {"d4": (["o42"], "certain" if student < 9 else "fairly_sure")})
    sit(assignment, 11, STRONG)
    sit(assignment, 1, STRONG)
    sit(assignment, 12, {"d1": ["Hobbies <b>zorbing</b>"]})
    with CaptureQueriesContext(connection) as many:
        page, shown = read(as_teacher, assignment)
    assert len(many) == queries

    assert "12 of 14 students finished Finished 12 Started 1 Not started 1" in shown["main"]
    assert "Associated symptoms (best) 92% Past medical history (best) 67%" in shown["decision-1"]
    assert "Myocardial infarction (best, mean place 1.3) 67%" in shown["decision-2"]
    assert "Serum troponin (best) 100% Electrocardiogram (best, critical) 67%" in shown["decision-3"]
    assert "Share of 4 students" in shown["decision-3a"]
    assert "Discrimination" not in shown["decision-3a"]
    r = correlation([1] * 4 + [0] * 7 + [1], [2 / 3] + [1 / 2 + 2 / 3] * 3 + [3] * 8)
    assert f"Difficulty Medium mean score 42% Discrimination −{-r:.2f}" in shown["decision-4"]

    assert "did worse here" in shown["suspects"]
    assert (
        "chose “Acute viral pericarditis” (58%), graded poor, than a best answer (42%)" in shown["suspects"]
    )
    (link,) = page.xpath("//*[@id='suspects']//a[@class]/@href")
    assert link.endswith("/scenes/s4/")
    assert as_teacher.get(link).status_code == 200
    assert shown["confident"].endswith("diagnosis. Acute viral pericarditis (decision 4) 5 of 12")
    assert "Left out: Electrocardiogram (decision 3) 4 of 12" in shown["harmful"]
    assert "Exercise treadmill test (decision 3) 4 of 12" in shown["harmful"]
    assert "invents no result. 3 students Family history" in shown["unanswered"]
    assert "as a synonym. 2 students <b>zorbing</b> hobbies" in shown["unanswered"]

    assignment.classroom.teachers.add(colleague := person("colleague"))
    assert not read(client_of(colleague), assignment)[0].xpath("//a[contains(@href, '/edit/')]")


def test_a_slip_in_a_what_if_is_drawn_against_the_whole_class(teacher, as_teacher):
    game = sample()
    option(game, "ox2").grade = "harmful"
    assignment = assign(class_of(teacher, *students(2)), published(entry_of(teacher, game)))
    sit(assignment, 0, WEAK)
    sit(assignment, 1, STRONG)
    page, shown = read(as_teacher, assignment)
    assert "(decision 3a) 1 of 1" in shown["harmful"]
    assert set(page.xpath("//*[@id='harmful']//rect[@class]/@width")) == {"50.0%"}


def test_versions_are_never_mixed(assignment, teacher, as_teacher):
    assert "once a student has finished" in read(as_teacher, assignment)[1]["main"]
    sit(assignment, 0, WEAK)
    sit(assignment, 1, WEAK)
    game, entry = sample(), assignment.version.entry
    game.storyline.main_scenes()[0].decision.prompt = "A new prompt?"
    save_revision(entry, entry.head, game, teacher, "Reworded")
    entry.refresh_from_db()
    assignment.version = published(entry)
    assignment.save()
    assert "Version 1, from" in read(as_teacher, assignment)[1]["main"]

    sit(assignment, 0, STRONG)
    new, old = read(as_teacher, assignment)[1], read(as_teacher, assignment, "?version=1")[1]
    assert "A new prompt? Difficulty Easy mean score 100%" in new["decision-1"]
    assert "Finished 1 Started 0 On another version 1" in new["main"]
    assert "1 had seen some of the game" in new["main"]
    assert "Family history" not in new["unanswered"]
    assert "mean score 50%" in old["decision-1"]
    assert as_teacher.get(f"/assignments/{assignment.id}/analytics/?version=x").status_code == 404


def test_a_night_away_counts_for_five_minutes(assignment, as_teacher):
    attempt = begin(assignment, 0)
    attempt.acted_at -= timedelta(hours=9)
    play(attempt, lambda screen: STRONG[screen.id])
    assert "Time 5 min" in read(as_teacher, assignment)[1]["main"]


def test_an_item_that_nobody_finds_is_suspect(assignment, as_teacher):
    for student in range(10):
        sit(assignment, student, STRONG | {"d1": []})
    _, shown = read(as_teacher, assignment)
    assert "Hardly anyone asked for “Associated symptoms” (0%)" in shown["suspects"]
    assert "mean score is only 0%" in shown["suspects"]
    assert "scores do not vary" in shown["decision-4"]
