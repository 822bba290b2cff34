"""Chromium, and a learner who plays a page by the roles and names that a screen reader would use."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# Read on import, before the tests clear MedGame's variables. The shell takes a third less time.
CHROMIUM = (
    os.environ.get("MEDGAME_TEST_CHROMIUM")
    or shutil.which("chromium-headless-shell")
    or shutil.which("chromium")
)
NODE_MODULES = Path(__file__).parents[2] / "node_modules"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 700}
AXE = """async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // Preloading would copy imported style sheets into the page, which its policy refuses.
  const { violations } = await axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
  const boxes = [...document.querySelectorAll("html, .app, main, aside, header")];
  const wide = boxes.filter((box) => box.scrollWidth > box.clientWidth);
  return [
    ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
    ...wide.map((box) => `${box.tagName} scrolls sideways`),
  ];
}"""

# The default of five seconds would test the machine's speed.
expect.set_options(timeout=60_000)


def violations(page):
    """What axe-core finds against WCAG 2.2 AA, and any part of the page that scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate("() => {" + (NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8") + "\n}")
    return page.evaluate(AXE)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


class Learner:
    """`page` may be a frame. `seen` is called with the name of each screen before it is left."""

    def __init__(self, page, seen=lambda screen: None):
        self.page = page
        self.seen = seen

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def screen(self):
        """The kind of screen, once no action is on its way."""
        return self.page.locator("[data-screen]:not(:has([aria-busy]))").get_attribute("data-screen")

    def press(self, name):
        self.seen(self.screen())
        self.button(name).click()

    def read_on(self):
        """Read every line up to the next decision or the debrief, and return that screen's name."""
        names = {"title": "Begin", "detour": "See what happens", "rewind": "Back to the real case"}
        while (screen := self.screen()) not in ("single", "multiple", "ranking", "enquiry", "debrief"):
            self.seen(screen)
            # A click waits for the stage to be painted twice, which would be most of the tests' time.
            self.button(names.get(screen, "Continue")).press("Enter")
        return screen

    def ask(self, *requests):
        for request in requests:
            box = self.page.get_by_role("textbox", name="Your request")
            box.fill(request)
            box.press("Enter")
            self.screen()

    def choose(self, *options, sure=None):
        role = "radio" if self.screen() == "single" else "checkbox"
        for option in options:
            self.page.get_by_role(role, name=option, exact=True).check()
        if sure:
            self.page.get_by_role("radio", name=sure).check()
        self.press("Confirm")

    def rank(self, *options):
        rows = self.page.get_by_role("form").get_by_role("listitem")
        for place, option in enumerate(options):
            for _ in range(rows.all_text_contents().index(option) - place):
                self.button(f"Move up: {option}").click()
        expect(rows).to_have_text(list(options))
        self.press("Confirm")

    def play_well(self, game):
        """Play any game to its debrief, giving the best answers."""
        for scene in game.storyline.main_scenes():
            if scene.decision:
                self.read_on()
                self.answer_well(scene.decision)
        assert self.read_on() == "debrief"
        self.seen("debrief")

    def answer_well(self, decision):
        grades = ["best", "acceptable", "poor", "harmful"]
        options = sorted(
            decision.options, key=lambda option: (grades.index(option.grade), not option.critical)
        )
        texts = [option.text for option in options]
        if decision.kind == "ranking":
            self.rank(*texts)
        elif decision.kind == "enquiry":
            best = sorted((o for o in options if o.grade == "best"), key=lambda option: bool(option.facts))
            self.ask(*(option.text for option in best))
            self.press("Finish")
        elif decision.kind == "multiple":
            self.choose(*[o.text for o in options if o.grade in grades[:2]][: decision.limit])
        else:
            self.choose(texts[0], sure="Certain" if decision.topic.endswith("diagnosis") else None)


@pytest.fixture(scope="module")
def browser():
    """For one module at a time: while Playwright is open, no other test can run an event loop."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Open a file or an address as a learner. The test fails on any script error or blocked request."""
    contexts, faults = [], []

    def open_it(target, *, before=None, seen=lambda screen: None, **settings):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        if before:
            page.add_init_script(before)
        page.goto(target.as_uri() if isinstance(target, Path) else target)
        return Learner(page, seen)

    yield open_it
    for context in contexts:
        context.close()
    assert not faults
