import asyncio
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from support.furniture import entry_of
from support.playing import option, scene
from support.samples import sample
from support.sheets import Form, address, game_of, words

from medgame.director import direct
from medgame.editing import difference
from medgame.play.staging import stage
from medgame.story.plan import Asset
from medgame.story.storyline import Line, Option
from medgame.web.editor.links import url_of

PAGES = [("outline",), ("story",), ("diagnosis",), ("fact", "f7"), ("scene", "s1"), ("scene", "s4")]


def test_saving_an_untouched_form_changes_nothing_and_no_page_shows_an_id(teacher, as_teacher):
    game = sample()
    scene(game, "s1").lines[0].text = "\n Two\r\nlines\n\nand <b>more</b> \0 "
    scene(game, "s1").title = "A title\nwith a break"
    scene(game, "s1").lines[1].facts = ["f2", "f1", "f2"]
    option(game, "o11").synonyms = [" padded ", "", "twice", "twice"]
    option(game, "o12").feedback = ""
    game.chart.patient.age_years = 1 / 365
    entry = entry_of(teacher, game)
    for page in PAGES:
        response = Form(as_teacher, address(entry, *page)).save()
        assert "nothing to save" in words(response), page
        assert not re.search(r"\b(?:[sfad]\d+|o\d\d)\b", words(response)), page
    Form(as_teacher, address(entry, "scene", "s1")).save({"outcome-1-mood": "serious"})
    scene(game, "s1").outcome[1].mood = "serious"
    assert game_of(entry) == game


def test_a_save_says_what_it_broke_and_the_next_what_it_mended(form, entry):
    broken = words(form("scene", "s3").save({"outcome-1-text": "Troponin T is 130 ng/L."}))
    assert "Saved as revision 2" in broken
    assert "Newly found Error Scene 3 “Orders”, outcome line 2: No passage" in broken
    mended = words(form("scene", "s3").save({"outcome-1-text": "His troponin T is 310 ng/L."}))
    assert "Mended Scene 3 “Orders”, outcome line 2" in mended
    assert "Newly found" not in mended
    assert entry.revisions.get(number=3).summary == "Changed scene 3 “Orders”, outcome line 2"


def test_a_mistake_loses_nothing_typed(form, entry):
    first = form("scene", "s3")
    typed = {"options": ["new1", "options-1", "options-0"], "new1-text": "D-dimer", "new1-grade": "poor"}
    typed |= {"new1-facts": ["f6"], "new1-reply-speaker": "narrator", "new1-reply-mood": "neutral"}
    refused = first.save(
        typed | {"lines-0-text": "Well?", "lines-0-if_chosen": ["o41"], "decision-limit": "0"}
    )
    assert refused.status_code == 422
    assert "has not met that choice" in words(refused)
    assert game_of(entry) == sample()
    first.again(refused).save({"new1-feedback": "No.", "lines-0-if_chosen": ["o11"], "decision-limit": "3"})
    orders = scene(game_of(entry), "s3")
    assert [o.text for o in orders.options] == ["D-dimer", "Serum troponin", "Electrocardiogram"]
    assert re.fullmatch(r"o[0-9a-f]{8}", orders.options[0].id)
    assert (orders.options[0].facts, orders.lines[0].text, orders.decision.limit) == (["f6"], "Well?", 3)


def test_a_reply_tells_what_its_option_reveals(form, entry):
    changes = {"options-0-facts": ["f5"], "options-1-reply-text": "", "options-3-reply-text": "Nowhere."}
    form("scene", "s1").save(changes | {"options-0-synonyms": "clammy\r\n\r\n queasy "})
    game = game_of(entry)
    assert (option(game, "o11").reply.facts, option(game, "o11").synonyms) == (["f5"], ["clammy", "queasy"])
    assert option(game, "o12").reply is None
    assert option(game, "o14").reply == Line(speaker="narrator", text="Nowhere.", facts=["f6"])


def test_a_decision_is_removed_and_added(form, entry):
    form("scene", "s2").save({"decision-asked": []})
    assert scene(game_of(entry), "s2").decision is None
    response = form("scene", "s2").save({"decision-asked": "on", "decision-prompt": "What now?"})
    assert scene(game_of(entry), "s2").decision.prompt == "What now?"
    assert "It has 0 options" in words(response)


def test_an_enquiry_with_more_fields_than_djangos_default_limit_is_saved(teacher, as_teacher):
    game = sample()
    reply = Line(speaker="patient", text="No.", facts=["f6"])
    scene(game, "s1").options.extend(
        Option(id=f"e{n}", text=f"Ask {n}", grade="acceptable", feedback="Fine.", facts=["f6"], reply=reply)
        for n in range(115)
    )
    entry = entry_of(teacher, game)
    sheet = Form(as_teacher, address(entry, "scene", "s1"))
    assert len(sheet.values) > 1000
    assert as_teacher.post(sheet.url, sheet.values | {"options-119-feedback": "Good."}).status_code == 302
    assert [change.path for change in difference(game, game_of(entry))] == ["scenes/s1/options/e114"]


def test_a_fact_takes_its_passage_from_a_quotation(form, entry):
    assert "no such passage" in words(form("fact", "f5").save({"fact-source": "He smoked 40 cigarettes"}))
    refused = form("fact", "f10").save({"measurements-0-value_given": "31"})
    assert "The passage does not give 31" in words(refused)
    form("fact", "f5").save({"fact-source": "smoked 20\r\ncigarettes", "fact-text": "Smokes 20 cigarettes"})
    game = game_of(entry)
    fact = game.chart.facts_by_id()["f5"]
    assert game.case.text[fact.start : fact.end] == "smoked 20 cigarettes"


def test_a_removed_fact_is_offered_again_as_a_passage(form, entry, as_teacher):
    chart = form("fact", "f5").save({"remove": ""})
    assert "In the report, but in no fact He smoked 20 cigarettes a day." in words(chart)
    link = re.search(r'href="([^"]*start=[^"]*)"', chart.text)[1].replace("&amp;", "&")
    Form(as_teacher, link).save({"fact-told_in": "s2"})
    game = game_of(entry)
    assert game.chart.facts[4].text == scene(game, "s2").lines[-1].text == "He smoked 20 cigarettes a day."


def picture():
    content = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(content, "JPEG", comment="Jane Roe")
    return SimpleUploadedFile("roe-infarct.jpg", content.getvalue())


def test_a_figure_outlasts_a_mistake_and_can_be_removed(form, entry):
    assert "not a whole PNG" in words(
        form("fact", "f9").save({"picture": SimpleUploadedFile("a.png", b"no")})
    )
    first = form("fact", "f9")
    refused = first.save({"picture": picture(), "alt": "Raised ST segments", "fact-phase": "-1"})
    assert refused.status_code == 422
    first.again(refused).save({"fact-phase": "1"})
    [figure] = game_of(entry).chart.facts_by_id()["f9"].figures
    assert figure.alt == "Raised ST segments"
    assert "roe" not in figure.file
    assert b"Roe" not in (entry.folder / figure.file).read_bytes()
    assert form("fact", "f9").save({"figures-0-file": "assets/../x.png"}).status_code == 422
    form("fact", "f9").save({"figures": []})
    assert game_of(entry) == sample()


def test_correcting_the_diagnosis_leads_to_the_texts_that_name_the_old_one(form, entry):
    assert "Texts that name a former" in words(form("diagnosis").save({"final-name": "Takotsubo syndrome"}))
    form("old_names").save({"text-1": "Takotsubo syndrome"})
    assert option(game_of(entry), "o21").text == "Takotsubo syndrome"
    assert "2 texts still name" in form("diagnosis").page.text_content()


def test_no_stale_voice_or_picture_is_kept_and_only_those_are_remade(teacher, as_teacher):
    game = sample()
    game.plan, _ = asyncio.run(direct(game.chart, game.storyline, frozenset({"images", "speech", "video"})))
    game.assets = {
        task.id: Asset(file=f"assets/{task.id}.svg", media_type="image/svg+xml", made_by="builtin")
        for task in game.plan.tasks
    }
    entry = entry_of(teacher, game)
    (entry.folder / "assets").mkdir(parents=True)
    for asset in game.assets.values():
        (entry.folder / asset.file).write_text("<svg/>")
    Form(as_teacher, address(entry, "scene", "s3")).save({"options-0-feedback": "It is quick."})
    assert (game_of(entry).assets, entry.jobs.count()) == (game.assets, 0)

    Form(as_teacher, address(entry, "scene", "s2")).save({"lines-0-text": "So?", "scene-location": "ward"})
    Form(as_teacher, address(entry, "outline")).save({"acts-1-intro": "Every minute counts."})
    before, after = stage(game), stage(game_of(entry))
    assert set(before.voices) - set(after.voices) == {
        "consultant Before any test, tell me what you are thinking.",
        "narrator Minutes count.",
    }
    assert set(before.pictures) - set(after.pictures) == {"s2 lines", "s2 outcome"}
    assert set(before.clips) - set(after.clips) == {"a2"}
    assert entry.jobs.get().kind == "assets"


@pytest.mark.parametrize(
    "path",
    [
        *["scenes/s1/lines/1", "scenes/s1/options/o11/reply", "scenes/x1/decision", "scenes/s3/outcome/0"],
        *["scenes/s1/title", "acts/a2/intro", "storyline/content_note", "chart/patient", "chart/diagnosis"],
        *["facts/f3", "tasks/t1", "storyline/debrief", "scenes/gone", "scenes/", ""],
    ],
)
def test_every_kind_of_finding_leads_to_its_place(entry, as_teacher, path):
    url, _, anchor = url_of(entry, path).partition("#")
    page = as_teacher.get(url, follow=True)
    assert page.status_code == 200
    assert not anchor or f'id="{anchor}"' in page.text
