"""A teacher edits a game on a real server, by the names that a screen reader would use."""

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browser import PHONE, violations
from support.model_server import ModelServer
from support.playing import option, scene
from support.sheets import unchanged
from support.site import PASSWORD

from medgame.story.game import Game

FURNISH = """
from support.furniture import entry_of, person
from support.samples import sample
game = sample()
game.case.text += " 𝛂𝛂 He was given aspirin to take home."
print(entry_of(person("teacher", with_password=True), game).id)
"""
LATEST = "from medgame.web.library.models import Entry; print(Entry.objects.get().latest().content)"
SELECT = """(report, words) => {
  const text = report.lastElementChild.firstChild, start = text.data.indexOf(words);
  getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""
# Returns the number of saves that began.
DOUBLE_CLICK = """() => {
  const save = document.querySelector(".savebar button"), send = fetch;
  let asked = 0;
  window.fetch = (address, options) => (asked += address.endsWith("/token/"), send(address, options));
  save.click();
  save.click();
  return asked;
}"""


def retitled(prompt):
    return unchanged(prompt) | {"title": "Discharge"}


class Teacher:
    def __init__(self, page, pages):
        self.page, self.pages = page, pages

    def open(self, path):
        self.page.goto(self.pages + path)

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def save(self, revision, button="Save"):
        self.press(button)
        self.sees(f"Saved as revision {revision}")

    def sees(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()

    def audit(self):
        assert violations(self.page) == []


@pytest.fixture
def served(new_site):
    with ModelServer(retitled) as model:
        offered = {"MEDGAME_STUDIO_MODELS": "ollama:stand-in", "OLLAMA_HOST": model.url}
        with new_site(env=offered) as site:
            yield site


@pytest.mark.one_database
def test_a_teacher_edits_every_kind_of_part(served, browser, tmp_path):
    entry = served.python(FURNISH).strip()
    context = browser.new_context(viewport=PHONE, reduced_motion="reduce")
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.goto(f"{served.url}/sign-in/")
    sign_in(page)
    teacher = Teacher(page, f"{served.url}/games/{entry}/edit/")

    for step in (edit_a_scene, rearrange, clash, rewrite, correct_the_diagnosis):
        step(teacher)
    Image.new("RGB", (40, 30), "pink").save(picture := tmp_path / "chart.png")
    add_a_fact(teacher, picture)

    game = Game.model_validate_json(served.python(LATEST))
    assert [[each.id for each in act.scenes] for act in game.storyline.acts] == [
        ["s1"],
        ["s2", "s3", "s4"],
        ["s5"],
    ]
    orders, fact = scene(game, "s3"), game.chart.facts[-1]
    assert [(line.text, line.facts) for line in orders.lines][1:] == [("He does smoke.", ["f5"])]
    assert [each.text for each in orders.options][-2:] == ["Exercise treadmill test", "Send him home"]
    assert orders.options[-1].detour[0].lines[0].text == "He collapses in the car park."
    assert (scene(game, "s5").title, scene(game, "s2").lines[0].text) == ("Discharge", "Mine.")
    assert option(game, "o21").text == "Takotsubo syndrome"
    assert (fact.text, fact.start) == ("He was given aspirin", game.case.text.rindex("He was given aspirin"))
    assert fact.figures[0].alt == "A drug chart"

    restore(teacher)
    context.close()
    assert not faults


def sign_in(page):
    page.locator("[name=username]").fill("teacher")
    page.locator("[name=password]").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def edit_a_scene(teacher):
    page = teacher.page
    teacher.open("scenes/s3/")
    teacher.press("Save")
    teacher.sees("there was nothing to save")
    teacher.press("Add an outcome line")
    page.keyboard.type("He does smoke.")
    line = page.locator(".line").filter(has=page.locator("[name^=new]"))
    for _ in range(3):
        teacher.press("Move this line up", line)
    teacher.press("Choose facts…", line)
    page.get_by_role("searchbox").fill("cigarettes")
    page.get_by_role("dialog").get_by_role("checkbox").check()
    teacher.audit()
    page.keyboard.press("Escape")
    expect(page.locator(".report .lit")).to_have_text(["He smoked 20 cigarettes a day."])
    teacher.press("Remove this option", page.locator("#options-o35"))
    teacher.press("Add an option")
    page.keyboard.type("Send him home")
    teacher.press("Add a what-if detour", page.locator(".option").last)
    page.keyboard.type("The car park")

    with page.expect_event("dialog") as leaving:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Facts", exact=True).click(no_wait_after=True)
    assert leaving.value.type == "beforeunload"
    teacher.press("Save")
    teacher.sees("Not saved.")
    expect(page.locator(".option").last.get_by_label("Feedback")).to_be_focused()
    page.keyboard.type("He is too ill.")
    teacher.audit()
    teacher.save(2)
    teacher.sees("The scene has no line and no decision")
    teacher.press("Add an opening line")
    page.keyboard.type("He collapses in the car park.")
    save_after_the_sign_in_expires(teacher)
    teacher.sees("Mended")


def save_after_the_sign_in_expires(teacher):
    context = teacher.page.context
    context.clear_cookies()
    teacher.press("Save")
    with context.expect_page() as opened:
        teacher.page.get_by_role("link", name="Sign in again").click()
    sign_in(opened.value)
    opened.value.close()
    assert teacher.page.evaluate(DOUBLE_CLICK) == 1
    teacher.sees("Saved as revision 3")


def rearrange(teacher):
    teacher.open("")
    teacher.press("Move this scene down", teacher.page.locator(".scene").nth(1))
    teacher.save(4)
    teacher.audit()


def clash(teacher):
    teacher.open("scenes/s2/")
    other = Teacher(teacher.page.context.new_page(), teacher.pages)
    other.open("scenes/s2/")
    other.page.get_by_label("Text", exact=True).first.fill("Theirs.")
    other.save(5)
    other.page.close()
    teacher.page.get_by_label("Text", exact=True).first.fill("Mine.")
    teacher.press("Save")
    teacher.page.get_by_label("Keep mine").check()
    teacher.page.emulate_media(color_scheme="dark")
    teacher.audit()
    teacher.page.emulate_media(color_scheme="light")
    teacher.save(6)


def rewrite(teacher):
    teacher.open("scenes/s5/")
    teacher.page.get_by_text("Leave a note").click()
    teacher.page.get_by_label("Your note").fill("A plainer title.")
    teacher.press("Rewrite the scene")
    teacher.sees("I did as you asked")
    teacher.audit()
    teacher.save(7, "Accept the rewrite")


def correct_the_diagnosis(teacher):
    teacher.open("story/")
    teacher.audit()
    teacher.open("diagnosis/")
    teacher.press("Add a working diagnosis")
    teacher.page.keyboard.type("Unstable angina")
    teacher.page.get_by_label("Final diagnosis").fill("Takotsubo syndrome")
    teacher.audit()
    teacher.save(8)
    teacher.press("Use the new name in all")
    teacher.audit()
    teacher.save(9)


def add_a_fact(teacher, picture):
    page = teacher.page
    teacher.open("facts/")
    teacher.audit()
    page.get_by_role("link", name="Add a fact").click()
    page.wait_for_load_state()
    page.locator("[data-report]").evaluate(SELECT, "He was given aspirin")
    teacher.press("Use the selected words")
    page.get_by_label("Attach a picture").set_input_files(picture)
    page.get_by_label("What the picture shows").fill("A drug chart")
    teacher.save(10)
    expect(page.get_by_role("img", name="The attached picture")).to_have_js_property("naturalWidth", 40)
    teacher.audit()


def restore(teacher):
    teacher.open("history/")
    teacher.audit()
    teacher.page.get_by_role("link", name="Restore…").last.click()
    teacher.sees("What restoring revision 1 would change")
    teacher.audit()
    teacher.save(11, "Restore revision 1")
