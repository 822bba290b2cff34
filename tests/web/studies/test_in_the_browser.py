"""A teacher sets up a study and a student takes it, in Chromium, on a real server."""

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, violations
from support.playing import saved
from support.samples import sample
from support.site import PASSWORD

FURNISH = """
from pathlib import Path
from django.test.utils import setup_test_environment
from medgame import load_game
from support.classes import Sitter, assign, class_of, start
from support.furniture import entry_of, person, published
from support.studying import students
setup_test_environment()
teacher, others = person("teacher", with_password=True), students(10)
classroom = class_of(teacher, person("ada", "student", with_password=True), *others)
version = published(entry_of(teacher, load_game({folder!r}), Path({folder!r})))
assignment = assign(classroom, version, title="Week 3")
for number, student in enumerate(others):
    Sitter(start(student, assignment)).play_out(well=number < 2)
"""


def go(page, name, role="button", *, audit=True, **fields):
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(value)
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()
    assert not audit or violations(page) == [], page.url


def set_up(teacher):
    go(teacher, "Set up a study", "link")
    teacher.get_by_label("All three").check()
    teacher.get_by_role("checkbox").check()
    go(teacher, "Save as a draft", Title="Three ways")
    go(teacher, "Add a question", "link")
    go(teacher, "Save", Question="Which marker?", Right_answer="Troponin", Wrong_answers="Amylase\nFerritin")
    go(teacher, "Open to students")


def meet_the_case(learner):
    """Returns the condition, as the student can tell it."""
    page, assets = learner.page, []
    if page.get_by_role("heading", name="Read the report").count():
        go(page, "Open the report")
        expect(page.get_by_text("A 55-year-old man came")).to_be_visible()
        go(page, "I have read it")
        return "report"
    page.on("request", lambda request: "/assets/" in request.url and assets.append(request.url))
    learner.button("Start the game").click()
    learner.play_well(sample())
    go(page, "Back to the study", "link", audit=bool(assets))
    return "multimodal" if assets else "text"


@pytest.mark.one_database
def test_a_study_from_its_design_to_its_report(new_site, open_page, medgame, tmp_path):
    folder = saved(sample(), tmp_path / "game")
    medgame("render", folder, "--media", "images")
    with new_site() as site:
        site.python(FURNISH.format(folder=str(folder)))
        teacher = open_page(f"{site.url}/classes/1/").page
        go(teacher, "Sign in", Username="teacher", Password=PASSWORD)
        set_up(teacher)

        # Text only, as chosen in another game, must not turn the multimodal game into the text game.
        learner = open_page(
            site.url, viewport=PHONE, before="localStorage.setItem('medgame pictures', 'off')"
        )
        ada = learner.page
        go(ada, "Sign in", Username="ada", Password=PASSWORD)
        go(ada, "Read about it", "link")
        go(ada, "No, thank you")
        go(ada, "I agree")
        ada.get_by_label("Amylase").check()
        go(ada, "Send my answers")
        points = {"report": "2", "text": "3", "multimodal": "4"}
        for _ in range(3):
            go(ada, "My work", "link", audit=False)
            go(ada, "Continue", "link", audit=False)
            for radio in ada.get_by_role("radio", name=points.pop(meet_the_case(learner))).all():
                radio.check()
            go(ada, "Send my ratings")
        ada.get_by_label("Troponin").check()
        go(ada, "Send my answers")
        expect(ada.get_by_role("heading", name="You have finished")).to_be_visible()

        teacher.set_viewport_size(PHONE)
        teacher.emulate_media(color_scheme="dark")
        go(teacher, "Report", "link")
        expect(teacher.locator("#primary")).to_contain_text("+0.60")
        expect(teacher.locator("#learning")).to_contain_text("+100.0")
        with teacher.expect_download():
            teacher.get_by_role("link", name="Download the data").click()

        ada.on("dialog", lambda dialog: dialog.accept())
        go(ada, "Withdraw and delete my data")
        go(teacher, "Report", "link")
        expect(teacher.locator("#primary")).to_contain_text("There is no result yet")

        go(teacher, "Year 4 medicine", "link")
        go(teacher, "Week 3", "link", audit=False)
        go(teacher, "Analytics", "link")
        teacher.locator("#suspects").get_by_role("link", name="Edit decision 4").click()
        teacher.wait_for_url("**/edit/scenes/s4/")
        # A page that is still loading would report the server's end as an error.
        teacher.close()
