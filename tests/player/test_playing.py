import re

from playwright.sync_api import expect
from support.pages import page_of, tour
from support.playing import option, scene
from support.samples import sample

from medgame.story.game import signed

BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('Blocked') } })"


def test_a_game_plays_from_disk_to_its_debrief(open_page, illustrated):
    learner = open_page(illustrated / "index.html")
    page = learner.page
    expect(page).to_have_title("Three Hours of Pressure · MedGame")
    expect(page.get_by_text("This story shows a medical emergency.")).to_be_visible()
    expect(page.get_by_text("No clinician has reviewed it.")).to_be_visible()
    tour(learner)

    def part(name):
        return page.get_by_role("region", name=name)

    expect(page.get_by_text("Your score 54%")).to_be_visible()
    expect(part("Your path and the team's")).to_contain_text("The teamSerum troponin (Best)Electrocardiogram")
    expect(part("What you missed")).to_contain_text("Past medical history")
    expect(part("How your differential moved")).to_contain_text("up from 2")
    expect(part("Your confidence")).to_contain_text("You knew more than you thought.")
    learner.button("He had no recent travel.").click()
    expect(part("The original report")).to_contain_text("You never met it: No recent travel")
    learner.press("Play again")
    expect(page.get_by_role("heading", name="Arrival")).to_be_focused()


def test_the_stage_follows_the_speaker_until_pictures_are_turned_off(open_page, illustrated):
    learner = open_page(illustrated / "index.html")
    picture = learner.page.get_by_role("main").get_by_role("img")
    learner.press("Begin")
    for cue in ("nurse-serious", "patient-pained"):
        learner.press("Continue")
        expect(picture).to_have_attribute("src", re.compile(f"svg#{cue}$"))
        expect(picture).to_have_js_property("naturalWidth", 1600)
    expect(learner.page.get_by_role("list", name="Progress")).to_have_text("ArrivalAct 2Act 3Debrief")
    learner.press("Settings")
    learner.page.get_by_role("radio", name="Text only").check()
    learner.press("Close")
    expect(picture).to_have_count(0)
    expect(learner.page.get_by_role("list", name="The scene so far")).to_contain_text("has just walked in")


def test_the_chart_fills_with_vitals_trends_and_a_figure_that_zooms(open_page, illustrated):
    learner = open_page(illustrated / "index.html")
    chart = learner.page.get_by_role("complementary", name="Chart")
    for decision in (each.decision for each in sample().storyline.main_scenes() if each.decision):
        learner.read_on()
        expect(chart.get_by_text("158/94")).to_have_count(0 if decision.id == "d1" else 1)
        learner.answer_well(decision)
        arrived = learner.page.get_by_role("main").get_by_role("button", name="Enlarge: Twelve leads")
        expect(arrived).to_have_count(1 if decision.id == "d3" else 0)
    for _ in range(3):
        learner.press("Continue")
    expect(chart.get_by_role("row", name="Troponin T")).to_contain_text("4,200 ↑ high ng/LEarlier: 310")
    learner.press("Enlarge: Twelve leads")
    figure = learner.page.get_by_role("img", name="Twelve leads")
    expect(figure).to_have_js_property("naturalWidth", 600)
    width = figure.bounding_box()["width"]
    learner.press("Zoom in")
    assert figure.bounding_box()["width"] > 1.4 * width


def test_skipped_lines_are_in_the_log_and_suggestions_can_be_picked(open_page, tmp_path):
    learner = open_page(page_of(sample(), tmp_path))
    for name in ("Begin", "Continue", "Skip to decision", "Log"):
        learner.press(name)
    expect(learner.page.get_by_role("dialog")).to_contain_text("It goes down my left arm.")
    learner.press("Close")
    learner.press("Finish")
    expect(learner.page.get_by_text("You have not found anything yet")).to_be_visible()
    learner.page.get_by_role("textbox").fill("fli")
    learner.page.get_by_role("group", name="Suggestions").get_by_role("button", name="Recent travel").click()
    expect(learner.page.get_by_role("status")).to_contain_text("No recent travel")


def test_a_choice_is_checked_before_it_is_sent(open_page, tmp_path):
    game = sample()
    game.storyline.acts.pop(0)
    learner = open_page(page_of(game, tmp_path))
    fault = learner.page.get_by_role("form").get_by_role("alert")
    learner.read_on()
    learner.choose()
    expect(fault).to_have_text("Choose an option first.")
    for name in ("Electrocardiogram", "Serum troponin", "Chest radiograph"):
        learner.page.get_by_role("checkbox", name=name).click()
    expect(fault).to_contain_text("up to 2")
    learner.choose()
    expect(learner.page.get_by_role("heading", name="Well judged")).to_be_focused()
    learner.read_on()
    learner.choose("Pulmonary embolism")
    expect(fault).to_contain_text("Say how sure you are")
    learner.choose(sure="Certain")
    learner.read_on()
    expect(learner.page.get_by_role("region", name="Your confidence")).to_contain_text("Misplaced confidence")


def test_a_ranking_can_be_dragged(open_page, tmp_path):
    game = sample()
    game.storyline.acts[0].scenes.pop(0)
    learner = open_page(page_of(game, tmp_path))
    learner.read_on()
    rows = learner.page.get_by_role("form").get_by_role("listitem")
    first, second, third = rows.all_text_contents()
    rows.last.drag_to(rows.first)
    learner.press("Confirm")
    expect(learner.page.get_by_role("main").get_by_role("listitem")).to_have_text([third, first, second])


def test_an_attempt_resumes_unless_the_game_was_edited(open_page, tmp_path):
    game = sample()
    learner = open_page(page_of(game, tmp_path))
    learner.read_on()
    learner.ask("smoking")
    learner.page.reload()
    learner.press("Continue where you left off")
    expect(learner.page.get_by_text("Requests left: 2 of 3")).to_be_visible()
    option(game, "o13").grade = "best"
    page_of(game, tmp_path)
    learner.page.reload()
    expect(learner.page.get_by_role("alert")).to_contain_text("has been edited")
    learner.read_on()
    learner.page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{'")
    learner.page.reload()
    expect(learner.page.get_by_role("alert")).to_contain_text("could not be read")


def test_it_plays_with_storage_blocked(open_page, tmp_path):
    learner = open_page(page_of(sample(), tmp_path), before=BLOCKED)
    learner.play_well(sample())
    expect(learner.page.get_by_text("Your score 100%")).to_be_visible()
    expect(learner.page.get_by_role("alert")).to_contain_text("not saving your progress")


def test_it_says_who_made_it_and_what_was_added(open_page, tmp_path):
    game = sample()
    game.made_by.designer, game.storyline.language, game.chart.patient.died = "offline", "fr", True
    scene(game, "s1").lines[0].added = True
    game = signed(game, "Dr A", "2026-01-01T00:00:00Z")
    learner = open_page(page_of(game, tmp_path))
    expect(learner.page.get_by_text("An extractive draft")).to_contain_text(
        "Signed off by Dr A. For teaching"
    )
    learner.press("Begin")
    learner.press("Continue")
    expect(learner.page.get_by_text("Added: not from the report")).to_be_visible()
    expect(learner.page.get_by_text("has just walked in")).to_have_attribute("lang", "fr")
    expect(learner.page.get_by_text("not reviewed by a clinician")).to_be_hidden()
    learner.play_well(game)
    expect(learner.page.get_by_text("The report fixed that outcome")).to_be_visible()


def test_markup_in_story_text_stays_text(open_page, tmp_path):
    markup = "</title></script><!--<script><img src=x onerror=alert(1)><b>😀 {count} &amp;"

    def spoil(part):
        if isinstance(part, dict):
            texts = ("text", "title", "name", "intro", "feedback", "prompt", "summary", "label", "unit")
            return {key: markup + value if key in texts else spoil(value) for key, value in part.items()}
        return [spoil(item) for item in part] if isinstance(part, list) else part

    game = type(sample()).model_validate(spoil(sample().model_dump()))
    for fact in game.chart.facts:
        fact.start, fact.end = fact.start + len(markup), fact.end + len(markup)
    learner = open_page(page_of(game, tmp_path))
    learner.seen = lambda _: expect(learner.page.locator("img")).to_have_count(0)
    expect(learner.page).to_have_title(f"{markup}Three Hours of Pressure · MedGame")
    learner.play_well(game)
    expect(learner.page.get_by_text(f"{markup}Typical pain")).to_be_visible()
    # The emoji before it is one code point and two UTF-16 units.
    assert learner.button("He had no recent travel.").text_content() == "He had no recent travel."
