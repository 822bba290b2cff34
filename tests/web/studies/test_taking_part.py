import re

import pytest
from support.classes import NEXT, Sitter
from support.studying import QUIZ, Subject, page_of, students, study_of, text_of

from medgame.web.classroom.models import Attempt
from medgame.web.studies.models import Period


@pytest.fixture
def study(teacher):
    return study_of(teacher, students(3))


def subject(study, place=0):
    return Subject(study, study.classroom.members.order_by("id")[place].student)


def heading(who):
    return text_of(who.page.find(".//h1"))


def test_steps_come_in_order_and_count_once(study):
    who = subject(study)
    who.client.post(who.url, {"step": 0, "q1": 0, "q2": 0})
    assert not study.participants.exists()
    who.consent()
    who.client.post(who.url, {"step": 7, "q1": 0, "q2": 0})
    assert "please answer every question" in text_of(page_of(who.quiz("Troponin")))
    assert heading(who) == "The quiz, before"

    who.quiz("A treadmill test", "Troponin")
    who.client.post(who.url, {"step": 0, "q1": "unknown", "q2": "unknown"})
    assert who.participant.before == [1, 0]
    for _ in range(3):
        who = subject(study)
        who.rate(5, 5, 5, 5, 5)
        assert not heading(who).startswith("Rate")
        who.meet()
        assert who.rate(1, 2, 3, 4, 6).status_code == 200
        who.rate(1, 2, 3, 4, 5)
    periods = who.participant.periods.all()
    assert [period.mean_rating for period in periods] == [2.2] * 3
    played = {period.condition: period.attempt and period.attempt.text_only for period in periods}
    assert played == {"report": None, "text": True, "multimodal": False}
    assert Attempt.objects.count() == 2
    who.quiz("I don't know")
    assert who.participant.after == [None, None]
    assert "You have finished" in text_of(who.page)


def test_the_quiz_is_the_same_page_whichever_answer_is_right(study):
    who = subject(study).consent()
    options = [option for each in QUIZ.values() for option in each]

    def sent():
        page = who.client.get(who.url).content.decode()
        return re.sub(r"[A-Za-z0-9]{64}|" + "|".join(options), "", page)

    before = sent()
    for question in study.questions.all():
        question.options.reverse()
        question.save()
    assert sent() == before
    places = set()
    for pseudonym in "abcdefghijkl":
        study.participants.update(pseudonym=pseudonym)
        places |= set(who.page.xpath("//label[contains(., 'Troponin')]/input/@value"))
    assert places == {"0", "1", "2"}


def test_withdrawing_erases_all_and_gives_no_second_draw(study, as_teacher):
    who = subject(study).consent()
    who.quiz("I don't know")
    for _ in range(2):
        who.meet()
        who.rate(3, 3, 3, 3, 3)
    assert Attempt.objects.exists()
    who.withdraw()
    who.consent("decline").consent()
    left = who.participant
    assert (left.status, left.number, left.pseudonym, left.before) == ("withdrawn", None, "", None)
    assert not Period.objects.exists()
    assert not Attempt.objects.exists()
    assert subject(study, 1).consent().participant.number == 1


def test_declining_takes_no_place_and_may_be_undone(study):
    who = subject(study).consent("decline")
    assert (who.participant.number, "You have declined" in text_of(who.page)) == (None, True)
    assert who.consent().consent("decline").participant.number == 0


def test_the_teacher_cannot_tell_from_the_class_who_took_part(study, as_teacher):
    member, at = study.classroom.members.order_by("id")[0], f"/classes/{study.classroom_id}"

    def seen():
        paths = [f"{at}/students/", f"{at}/gradebook/", f"/members/{member.id}/"]
        return [text_of(page_of(as_teacher.get(path))) for path in paths]

    before, who = seen(), subject(study).consent()
    who.quiz("I don't know")
    for _ in range(3):
        who.meet()
        who.rate(3, 3, 3, 3, 3)
    assert seen() == before
    as_teacher.post(f"/members/{member.id}/remove/")
    assert not study.participants.exists()
    assert not Attempt.objects.exists()


def test_closing_stops_a_game_in_progress(study, as_teacher):
    everyone = [subject(study, place).consent() for place in range(3)]
    who = next(each for each in everyone if each.participant.periods.first().condition == "text")
    who.quiz("I don't know")
    who.send()
    sitter = Sitter(Attempt.objects.get())
    assert "error" not in sitter.send(NEXT)
    as_teacher.post(f"/studies/{study.id}/state/", {"to": "closed"})
    assert "study has closed" in sitter.send(NEXT)["error"]
    assert Attempt.objects.get().steps == 1


def test_a_closed_study_takes_only_withdrawals(study, as_teacher):
    who = subject(study).consent()
    for state in ("closed", "open"):
        as_teacher.post(f"/studies/{study.id}/state/", {"to": state})
    who.client.post(who.url, {"step": 0, "q1": 0, "q2": 0})
    assert who.participant.before is None
    assert "This study is not open" in text_of(subject(study, 1).consent().page)
    assert "It has closed" in text_of(page_of(who.client.get("/work/")))
    who.withdraw()
    assert who.participant.status == "withdrawn"
    assert study.title not in text_of(page_of(who.client.get("/work/")))
