"""Joining, co-teachers, resetting a password, and leaving."""

import re

import pytest
from django.apps import apps
from support.classes import Sitter, class_of, start
from support.furniture import client_of, person
from support.site import PASSWORD

from medgame.web.accounts.limits import TOO_MANY
from medgame.web.accounts.models import User
from medgame.web.classroom.views import joining

NEWCOMER = {"name": "New Student", "username": "new", "password": PASSWORD}


@pytest.mark.parametrize(
    "typed",
    [
        "abcd-efgh",
        " AB CD EF GH ",
        "abcd–efgh\u200b",
        "ＡＢＣＤＥＦＧＨ",
        "https://school.test/join/ABCD-EFGH/",
    ],
)
def test_a_code_is_read_as_students_type_it(client, classroom, typed):
    classroom.code = "ABCDEFGH"
    classroom.save()
    assert client.post("/join/", {"code": typed}).url == "/join/ABCD-EFGH/"


def test_a_code_can_be_closed_and_renewed(client, as_teacher, as_student, classroom):
    link, change = f"/join/{classroom.code}/", f"/classes/{classroom.id}/code/"
    as_teacher.post(change, {"change": "close"})
    assert "closed to new students" in client.post(link, NEWCOMER).text
    assert as_student.get(link).url == "/work/"
    as_teacher.post(change, {"change": "renew"})
    assert "No class has that code" in client.post(link, NEWCOMER).text
    assert not User.objects.filter(username="new").exists()
    classroom.refresh_from_db()
    assert "a teacher cannot join" in as_teacher.post(f"/join/{classroom.code}/").text
    assert (
        "You have joined"
        in client.post(f"/join/{classroom.code}/", NEWCOMER | {"role": "teacher"}, follow=True).text
    )
    assert [member.student.role for member in classroom.members.all()] == ["student", "student"]


def test_only_wrong_codes_count_against_an_address(client, as_student, classroom, monkeypatch):
    monkeypatch.setattr(joining, "WRONG_CODES_FROM_AN_ADDRESS", 6)
    monkeypatch.setattr(joining, "WRONG_CODES_FROM_AN_ACCOUNT", 2)
    link = f"/join/{classroom.code}/"
    assert {client.get(link).status_code for _ in range(8)} == {200}
    assert [as_student.get("/join/wrong/").status_code for _ in range(3)] == [404, 404, 429]
    assert [client.post("/join/", {"code": "wrong"}).status_code for _ in range(5)] == [404] * 4 + [429]
    assert TOO_MANY in client.get(link).text
    assert client.get(link, REMOTE_ADDR="127.0.0.2").status_code == 200


def reset_link(teacher, member):
    found = re.search(r"/link/[\w-]+/", client_of(teacher).post(f"/members/{member.id}/reset-password/").text)
    return found and found[0]


def test_only_a_students_first_class_may_reset_their_password(client, teacher, student, member):
    second = class_of(person("second"))
    client_of(student).post(f"/join/{second.code}/")
    assert reset_link(second.owner, second.members.get()) is None
    client.post(reset_link(teacher, member), {"password": PASSWORD})
    student.refresh_from_db()
    assert student.check_password(PASSWORD)
    unused = reset_link(teacher, member)
    client_of(teacher).post(f"/members/{member.id}/remove/")
    assert client.get(unused).status_code == 404, "A teacher keeps no way into a student who has left."
    assert reset_link(second.owner, second.members.get())


def test_a_co_teacher_shares_the_class_until_they_are_removed(client, teacher, as_teacher, member):
    colleague, page = person("colleague"), member.classroom.get_absolute_url()
    as_colleague = client_of(colleague)
    as_teacher.post(f"{page}settings/", {"teacher": member.student_id})
    as_teacher.post(f"{page}settings/", {"teacher": colleague.id})
    as_colleague.post(f"{page}settings/", {"teacher": person("third").id})
    assert set(member.classroom.teachers.all()) == {teacher, colleague}
    assert as_colleague.get(f"{page}gradebook/").status_code == 200
    assert as_colleague.post(f"{page}delete/", {"confirmation": member.classroom.name}).status_code == 404
    for who in (as_colleague, as_teacher):
        assert who.post(f"{page}teachers/{teacher.id}/remove/").status_code == 404
    link = reset_link(colleague, member)
    as_teacher.post(f"{page}teachers/{colleague.id}/remove/")
    assert (as_colleague.get(page).status_code, client.get(link).status_code) == (404, 404)


def rows():
    return {model.__name__: model.objects.count() for model in apps.get_app_config("classroom").get_models()}


def test_removing_a_student_deletes_their_data_and_an_account_in_no_class(as_teacher, assignment, member):
    classroom, before = member.classroom, rows()
    leaver, shared = person("leaver", "student"), person("shared", "student")
    elsewhere = class_of(person("another"), shared)
    for student in (leaver, shared):
        joined = classroom.members.create(student=student)
        sitter = Sitter(start(student, assignment))
        sitter.play_out()
        assignment.extensions.create(member=joined, extra_attempts=1)
        as_teacher.post(f"/members/{joined.id}/remove/")
        assert sitter.client.get(sitter.url, headers={"Accept": "application/json"}).status_code in (401, 404)
    assert rows() == before | {"Classroom": 2, "Membership": 2}
    assert set(User.objects.filter(role="student")) == {member.student, shared}
    Sitter(start(member.student, assignment)).play_out()
    as_teacher.post(f"/classes/{classroom.id}/delete/", {"confirmation": "something else"})
    assert rows()["Attempt"] == 1
    as_teacher.post(f"/classes/{classroom.id}/delete/", {"confirmation": classroom.name})
    assert rows() == dict.fromkeys(before, 0) | {"Classroom": 1, "Membership": 1}
    assert list(User.objects.filter(role="student")) == [elsewhere.members.get().student]
