import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from support.furniture import client_of, person
from support.site import PASSWORD

from medgame.web.accounts import links
from medgame.web.accounts.models import Link, Strike, User

pytestmark = pytest.mark.django_db


def sign_in(username, password=PASSWORD, address="127.0.0.1", query=""):
    data = {"username": username, "password": password}
    return Client(REMOTE_ADDR=address).post(f"/sign-in/{query}", data)


def accept(path, username="new", password=PASSWORD):
    return Client().post(path, {"name": "New Teacher", "username": username, "password": password})


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


def test_an_invitation_makes_one_teacher(as_teacher):
    page = as_teacher.post("/teachers/", {"note": "A colleague"}).text
    path = re.search(r"/link/[\w-]+/", page)[0]
    assert path.split("/")[2] not in str(list(Link.objects.values()))
    assert Client().get(path).status_code == 200
    assert "That username is taken" in accept(path, " TEACHER ").text
    assert "too common" in accept(path, password="1234567890").text
    assert accept(path).status_code == 302
    assert User.objects.get(username="new").is_teacher
    assert accept(path, "another").status_code == 404


def test_an_invitation_expires_and_can_be_withdrawn(teacher, as_teacher):
    old = links.invitation(teacher)
    Link.objects.update(expires=timezone.now() - timedelta(seconds=1))
    withdrawn = links.invitation(teacher)
    as_teacher.post(f"/invitations/{Link.objects.latest('id').id}/withdraw/")
    assert [accept(old).status_code, accept(withdrawn).status_code] == [404, 404]


def test_a_form_sent_while_signed_out_is_said_to_have_done_nothing():
    assert "that was not done" in Client().post("/teachers/", {"note": "A"}, follow=True).text
    assert "that was not done" not in Client().get("/teachers/", follow=True).text


def test_a_new_password_signs_out_other_devices():
    user = person("student", "student", with_password=True)
    phone, laptop = client_of(user), client_of(user)
    wrong = laptop.post("/account/", {"current": "not it", "password": "a longer phrase"})
    assert "That is not your password" in wrong.text
    laptop.post("/account/", {"current": PASSWORD, "password": "a longer phrase"})
    assert [phone.get("/account/").status_code, laptop.get("/account/").status_code] == [302, 200]

    path = links.password_reset(user, None)
    assert Client().post(path, {"password": "yet another phrase"}).status_code == 302
    assert Client().post(path, {"password": "a fourth long phrase"}).status_code == 404
    assert laptop.get("/account/").status_code == 302
    assert sign_in(" Student", "yet another phrase").status_code == 302


def test_guessing_is_limited_without_locking_out_the_class():
    for username in ("first", "second"):
        person(username, "student", with_password=True)
    assert [sign_in("First", "a guess").status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in("first").status_code == 429
    assert sign_in("second").status_code == 302
    assert sign_in("first", address="127.0.0.2").status_code == 302
    Strike.objects.update(expires=timezone.now())
    assert [sign_in("first").status_code for _ in range(12)] == [302] * 12


def test_guessing_from_many_addresses_is_limited_too():
    person("first", with_password=True)
    for number in range(100):
        sign_in("first", "a guess", address=f"127.0.1.{number}")
    assert sign_in("first", address="127.0.2.1").status_code == 429


@pytest.mark.parametrize(
    ("onward", "expected"),
    [("/account/", "/account/"), ("//elsewhere.invalid/", "/"), ("/\\elsewhere.invalid", "/"), ("home", "/")],
)
def test_signing_in_leads_only_to_this_site(onward, expected):
    person("teacher", with_password=True)
    assert sign_in("teacher", query=f"?next={onward}")["Location"] == expected


def test_a_name_stays_text(teacher, as_teacher):
    as_teacher.post("/account/", {"name": "<img src=x>"})
    page = as_teacher.get("/teachers/").text
    assert "&lt;img src=x&gt;" in page
    assert "<img src=x>" not in page


def test_what_does_not_fit_is_refused_with_its_cause(as_teacher):
    assert as_teacher.get("/teachers/?q=%00").status_code == 400
    assert "Null characters" in sign_in("a\0b").text
    large = {"name": "x" * 1_100_000}
    assert "The limit is 1 MB" in client_of(person("student", "student")).post("/account/", large).text
    assert "at most 150 characters" in as_teacher.post("/account/", large).text
    assert "The limit is 200 MB" in as_teacher.post("/account/", CONTENT_LENGTH="200000001").text


def test_a_script_that_is_signed_out_is_told_so():
    assert Client().get("/account/", headers={"Accept": "application/json"}).status_code == 401
    assert Client().get("/account/", headers={"HX-Request": "true"}).status_code == 401


def test_times_are_shown_in_the_browsers_zone(teacher, as_teacher):
    links.invitation(teacher)
    Link.objects.update(expires="2099-01-01T12:00Z")
    for zone, shown in [("Asia/Tokyo", "21:00 JST"), ("../nowhere", "12:00 UTC")]:
        as_teacher.cookies["medgame_zone"] = zone
        assert f"1 Jan 2099, {shown}" in as_teacher.get("/teachers/").text
