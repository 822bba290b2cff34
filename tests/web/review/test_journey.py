"""A new teacher's first game, from paste to export, in Chromium against a real server."""

import zipfile

from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE, violations
from support.documents import TEXT, write_table
from support.recordings import case_file
from support.site import PASSWORD

from medgame import load_game
from medgame.story.game import standing_sign_off

# Each of these is one code point and two UTF-16 units, so a page that counted would light the wrong words.
PASTED = (
    case_file("hot-knee")
    .read_text("utf-8")
    .replace("A 62-year-old man", "Mr John Whitfield, a 62-year-old man 🩺🩺🩺🩺,")
)
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "game.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
DOUBLE_CLICK = """() => {
  const fates = [], button = document.querySelector("main button");
  addEventListener("submit", (event) => fates.push(event.defaultPrevented ? "held" : "sent"));
  button.click();
  button.click();
  return fates;
}"""


def test_from_paste_to_export(new_site, open_page, tmp_path):
    faults = []

    def press(name, role="button"):
        page.get_by_role(role, name=name).first.click()

    def arrive(heading):
        page.get_by_role("heading", name=heading).first.wait_for(timeout=120_000)
        page.wait_for_load_state()
        # A control that is half under a sticky bar would count as too small.
        page.evaluate("scrollTo(0, 0)")
        faults.extend(f"{heading}: {fault}" for fault in violations(page))

    def lit():
        return "".join(page.locator("#report .lit").all_text_contents())

    def download(name):
        with page.expect_download() as started:
            press(name, "link")
        started.value.save_as(file := tmp_path / started.value.suggested_filename)
        return file

    with new_site() as site:
        page = open_page(site.first_link).page
        for field, value in {"name": "Dr Ada", "username": "ada", "password": PASSWORD}.items():
            page.fill(f"[name={field}]", value)
        assert page.evaluate(DOUBLE_CLICK) == ["sent", "held"]
        arrive("Turn a case report into a game")
        press("Make your first game", "link")
        arrive("Make a game")
        page.get_by_label("Paste the case").fill(PASTED)
        press("Read the case")
        arrive("1 thing may identify someone")
        press("Remove them from the text")
        arrive("No identifiers were found")
        page.route("**/progress/*", lambda route: route.fulfill(status=204))
        press("Make the game")
        arrive("Making the game")
        page.unroute("**/progress/*")
        arrive("To do")

        fact = page.locator("#chart .cite", has_text="Polarised light")
        fact.click()
        assert lit().startswith("Polarised light microscopy showed needle-shaped")
        expect(page.locator("#report .lit").first).to_be_in_viewport()
        page.keyboard.press("ArrowUp")
        assert lit().startswith("Gram stain showed no organisms")

        last = page.locator("#story article").last
        last.get_by_role("link", name="Preview").click()
        player = page.frame_locator("iframe")
        expect(player.get_by_text("not reviewed by a clinician")).to_be_visible()
        said = last.locator(".line [lang]").first.text_content()
        expect(player.get_by_text(said).first).to_be_visible()
        press("Close the preview")

        page.locator("#story article").first.get_by_role("link", name="Edit").click()
        arrive("Opening lines")
        page.locator("[name=lines-0-text]").fill("He has waited 77 minutes.")
        press("Save")
        expect(page.get_by_text("Saved as revision 2")).to_be_visible()
        press("Review", "link")
        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark")
        arrive("To do")
        expect(page.locator("#sign-off")).to_contain_text("1 open error blocks sign-off")
        page.set_viewport_size(DESKTOP)
        page.get_by_label("Reason to dismiss it").first.fill("It is not about his illness.")
        page.keyboard.press("Enter")
        expect(page.get_by_text("1 dismissed")).to_be_visible()
        expect(page.get_by_text("are being made")).to_be_hidden(timeout=120_000)
        page.get_by_label("I am a clinician").check()
        press("Sign off as Dr Ada")
        arrive("Version 1")
        expect(page.get_by_text("after 1 edit")).to_be_visible()

        zipfile.ZipFile(download("Game folder of version 1")).extractall(tmp_path / "game")
        exported = download("Web page of version 1")
        game = load_game(tmp_path / "game")
        assert (standing_sign_off(game).name, "Whitfield" in game.case.text) == ("Dr Ada", False)

        press("Library", "link")
        arrive("Library")
        press("Upload a game", "link")
        arrive("Upload a game")
        page.evaluate(DROP, (tmp_path / "game" / "game.json").read_text("utf-8"))
        press("Upload")
        expect(page.get_by_text("Draft: not signed off")).to_be_visible()
        press("Make a game", "link")
        page.get_by_label("Or drop a file").set_input_files(
            write_table(tmp_path / "two.csv", [["text"], [TEXT], [PASTED]])
        )
        press("Read the case")
        arrive("Choose a case")
        page.close()

    learner = open_page(exported)
    expect(learner.page.get_by_text("Signed off by Dr Ada")).to_be_visible()
    learner.press("Begin")
    learner.press("Continue")
    expect(learner.page.get_by_text("He has waited 77 minutes.").first).to_be_visible()
    assert not faults
