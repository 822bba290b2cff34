"""A teacher and two students, in Chromium, on a real server."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE, Learner, violations
from support.pages import tour
from support.playing import saved
from support.samples import sample
from support.site import PASSWORD

FURNISH = """
from pathlib import Path
from support.furniture import entry_of, person
from medgame import load_game
from medgame.story.game import content_digest
from medgame.web.review.signing import sign_off
game = load_game({folder!r})
entry = entry_of(person("teacher", with_password=True), game, Path({folder!r}))
sign_off(entry, entry.owner, content_digest(game))
"""


@pytest.fixture
def visit(browser):
    """Connections are lost on purpose, so only a script's error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def open_it(address, **settings):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        return page

    yield open_it
    for context in contexts:
        context.close()
    assert not faults


def check(page):
    page.wait_for_load_state()
    assert violations(page) == [], page.url


def follow(page, name, role="link"):
    page.get_by_role(role, name=name).first.click()
    check(page)


def submit(page, button, **fields):
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(value)
    follow(page, button, "button")


def set_up_class(teacher):
    submit(teacher, "Sign in", Username="teacher", Password=PASSWORD)
    follow(teacher, "Classes")
    submit(teacher, "Create the class", Name_of_the_class="Year 4 medicine")
    code, link = teacher.locator(".code").inner_text(), teacher.get_by_label("this link").input_value()
    follow(teacher, "Assignments")
    follow(teacher, "Assign a game")
    teacher.get_by_label("Game", exact=True).select_option(index=1)
    submit(teacher, "Assign", Title="Week 3", Attempts_allowed="2", Due="2090-01-10T17:00")
    expect(teacher.get_by_text("Due 10 Jan 2090, 17:00 EST")).to_be_visible()
    return code, link


def survive_bad_luck(site, page, visit):
    """A double click, a lost acknowledgement, a killed server, a second device and an expired sign-in."""
    learner, alert = Learner(page), page.locator(".notice")
    learner.press("Begin")
    learner.button("Continue").evaluate("(button) => { button.click(); button.click() }")
    expect(page.get_by_text("has just walked in")).to_be_visible()
    page.route("**/session/", lambda route: (route.fetch(), route.abort()), times=1)
    learner.press("Skip to decision")
    assert learner.screen() == "enquiry"
    expect(alert).to_be_empty()

    site.kill()
    page.wait_for_function("() => fetch('/sign-in/').then(() => false, () => true)")
    page.get_by_role("textbox").fill("any sweating?")
    page.keyboard.press("Enter")
    expect(alert).to_contain_text("The server cannot be reached")
    check(page)
    site.start()
    expect(page.get_by_role("list", name="Answers").locator("> li")).to_have_count(1)
    expect(alert).to_be_empty()

    laptop = visit(page.url)
    submit(laptop, "Sign in", Username="ben", Password=PASSWORD)
    Learner(laptop).press("Continue where you left off")
    Learner(laptop).press("Finish")
    assert Learner(laptop).screen() == "feedback"
    learner.ask("do you smoke")
    expect(alert).to_contain_text("moved on in another tab or device")
    assert learner.screen() == "feedback"

    page.context.clear_cookies(name="medgame_session")
    learner.press("Continue")
    expect(alert).to_contain_text("no longer signed in")
    check(page)
    follow(page, "Sign in and continue")
    submit(page, "Sign in", Username="ben", Password=PASSWORD)
    learner.press("Continue where you left off")
    for scene in [scene for scene in sample().storyline.main_scenes() if scene.decision][1:]:
        learner.read_on()
        learner.answer_well(scene.decision)
    assert learner.read_on() == "debrief"


@pytest.mark.one_database
def test_from_joining_to_the_gradebook(new_site, visit, medgame, tmp_path):
    assert medgame("render", saved(sample(), tmp_path)).returncode == 0
    with new_site() as site:
        site.python(FURNISH.format(folder=str(tmp_path)))
        teacher = visit(site.url, timezone_id="America/New_York")
        code, link = set_up_class(teacher)

        ada = visit(f"{site.url}/join/", timezone_id="Europe/Paris")
        submit(ada, "Continue", Class_code="nonsense")
        submit(ada, "Continue", Class_code=code.lower().replace("-", " "))
        submit(ada, "Create my account", Full_name="Ada Student", Username="ada", Password=PASSWORD)
        expect(ada.get_by_text("10 Jan 2090, 23:00 CET")).to_be_visible()
        follow(ada, "Start Week 3", "button")
        expect(ada.get_by_text("Signed off by Test Teacher")).to_be_visible()
        ada.wait_for_function("() => document.querySelector('.cover img').naturalWidth > 0")
        tour(Learner(ada))
        expect(ada.get_by_text("Your score 54%")).to_be_visible()
        expect(ada.get_by_role("button", name="Play again")).to_have_count(0)
        check(ada)
        follow(ada, "Back to my work")
        expect(ada.get_by_role("heading", name="Investigations")).to_be_visible()
        ada.get_by_role("link", name="Debrief of attempt 1").click()
        expect(ada.get_by_text("Your score 54%")).to_be_visible()

        ben = visit(link, viewport=PHONE, color_scheme="dark")
        submit(ben, "Create my account", Full_name="=Ben Student", Username="ben", Password=PASSWORD)
        follow(ben, "Start Week 3", "button")
        survive_bad_luck(site, ben, visit)
        follow(ben, "Back to my work")

        teacher.reload()
        follow(teacher, "Extend for Ada")
        submit(teacher, "Save", Extra_attempts="1")
        expect(teacher.get_by_role("row", name="Ada")).to_contain_text("1 of 3")
        follow(teacher, "Edit")
        follow(teacher, "Year 4 medicine")
        follow(teacher, "Gradebook")
        expect(teacher.locator("tbody tr")).to_have_text([re.compile(r"Ben.*88%", re.S), re.compile("54%")])
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Download as CSV").click()
        assert download.value.path().read_text("utf-8-sig").splitlines()[1:] == [
            "'=Ben Student,ben,88.0,88,finished,1,1",
            "Ada Student,ada,54.0,54,finished,1,1",
        ]

        teacher.set_viewport_size(PHONE)
        check(teacher)
        for name in ("Week 3", "Year 4 medicine", "Settings", "Students", "Ada"):
            follow(teacher, name)
        follow(teacher, "Make a reset link", "button")
        follow(teacher, "Remove the student", "button")
        expect(teacher.get_by_role("heading", name="1 student")).to_be_visible()
        ada.reload()
        expect(ada.get_by_role("heading", name="Sign in")).to_be_visible()
