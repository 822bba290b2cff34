import html
import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from support.furniture import client_of, entry_of, person
from support.playing import scene
from support.samples import sample
from support.studio import at, run_jobs, words

from medgame.story.chart import Diagnosis, Figure, Measurement
from medgame.story.finding import warning
from medgame.story.game import Game, content_digest, standing_sign_off
from medgame.story.game_file import dump_game
from medgame.story.storyline import Line
from medgame.web.library.models import Entry
from medgame.web.library.revisions import save_revision
from medgame.web.review.findings import open_findings

INVENTED = Line(speaker="narrator", text="It is 77 steps to the ward.")
DOUBT = warning("critic-disagrees", "scenes/s1/decision", "The critic chose otherwise.")


class Desk:
    """A teacher at one game's review page."""

    def __init__(self, teacher, game):
        self.client, self.entry = client_of(teacher), entry_of(teacher, game)

    def page(self):
        return self.client.get(at("review:page", self.entry))

    def post(self, name, **data):
        return words(self.client.post(at(f"review:{name}", self.entry), data, follow=True))

    def open(self):
        return [finding.code for finding in open_findings(self.entry, self.entry.latest().game)]

    def key(self, code):
        return next(it.item.key for it in self.page().context["story"].flags if it.item.finding.code == code)

    def edit(self, change):
        game = self.entry.latest().game
        change(game)
        save_revision(self.entry, self.entry.head, game, self.entry.owner, "Edited")

    def sign(self, digest=None):
        return self.post("sign-off", vouch="on", digest=digest or self.page().context["digest"])

    def download(self, form, **query):
        return self.client.get(at("library:download", self.entry, form), query)


@pytest.fixture
def desk(teacher):
    return Desk(teacher, sample())


def test_a_dismissal_needs_a_reason_follows_its_line_and_lapses_with_its_text(desk):
    desk.edit(lambda game: (game.findings.append(DOUBT), scene(game, "s1").lines.append(INVENTED)))
    assert desk.open() == ["unsourced-number", "critic-disagrees"]
    key = desk.key("unsourced-number")
    assert "Give a reason" in desk.post("dismiss", key=key, reason=" ", mended="")
    assert (
        "Test Teacher"
        in desk.post("dismiss", key=key, reason="Not about the patient").partition("1 dismissed")[2]
    )
    desk.edit(lambda game: scene(game, "s1").lines.insert(0, Line(speaker="narrator", text="Morning.")))
    assert desk.open() == ["critic-disagrees"]
    desk.post("reopen", key=key)
    assert "unsourced-number" in desk.open()
    desk.post("dismiss", key=key, reason="Not about the patient")
    desk.edit(lambda game: setattr(scene(game, "s1").lines[-1], "speaker", "patient"))
    assert "unsourced-number" in desk.open()
    assert "has changed or gone" in desk.post("dismiss", key=key, reason="From an old page")


def test_a_stored_doubt_can_be_closed_until_what_it_doubts_changes(desk):
    desk.edit(lambda game: game.findings.append(DOUBT))
    desk.post("dismiss", key=desk.key(DOUBT.code), mended="")
    desk.edit(lambda game: setattr(game.storyline, "title", "Another title"))
    assert desk.open() == []
    desk.edit(lambda game: setattr(scene(game, "s1").options[0], "feedback", "Changed."))
    assert desk.open() == [DOUBT.code]


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("unknown-fact", lambda game: scene(game, "s1").lines[0].facts.append("gone")),
        (
            "commitment",
            lambda game: (
                setattr(game.chart.diagnosis, "name", "Gout") or game.chart.diagnosis.aliases.clear()
            ),
        ),
        (
            "missing-file",
            lambda game: game.chart.facts[0].figures.append(Figure(file="assets/a.png", alt="A")),
        ),
    ],
)
def test_an_error_that_breaks_the_game_cannot_be_dismissed(desk, code, fault):
    desk.edit(fault)
    assert "has to be mended" in desk.post("dismiss", key=desk.key(code), reason="In a hurry")
    assert "cannot be signed off" in desk.sign()
    assert not desk.entry.versions.exists()


def test_a_signer_is_shown_what_a_colleague_changed(desk):
    opened = desk.page().context
    desk.edit(lambda game: setattr(game.storyline, "title", "Retitled"))
    assert "edited it on" not in words(desk.page())
    game = desk.entry.latest().game
    game.storyline.debrief.summary = "Reworded"
    save_revision(desk.entry, desk.entry.head, game, colleague := person("colleague"), "Edited")

    refused = desk.post("sign-off", vouch="on", digest=opened["digest"], revision=opened["revision"])
    assert all(said in refused for said in ("nothing was signed", "From revision 1 to 3", "Reworded"))
    assert f"{colleague.name} edited it on" in words(desk.page())
    desk.sign()
    desk.edit(lambda game: setattr(game.storyline, "title", "Retitled again"))
    assert "edited it on" not in words(desk.page())


def test_the_review_shows_the_whole_chart_that_is_signed(teacher):
    game = sample()
    game.chart.patient.died = True
    game.chart.working_diagnoses = [Diagnosis(name="Working name", aliases=["working alias"])]
    game.chart.facts[0].measurements = [Measurement(name="Urate", value="390", reference="200 to 430")]
    shown = words(Desk(teacher, game).page())
    for said in ("the patient dies", "Working name, or working alias.", "(range 200 to 430)"):
        assert said in shown


def test_signing_off_freezes_what_was_seen_and_records_the_review(desk):
    seen = desk.page().context["digest"]
    desk.edit(lambda game: (game.findings.append(DOUBT), scene(game, "s1").lines.append(INVENTED)))
    assert "edited after you opened" in desk.sign(seen)
    assert "1 open error" in desk.sign()
    for code in desk.open():
        desk.post("dismiss", key=desk.key(code), reason="It is right")
    assert "Tick the box" in desk.post("sign-off", digest=desk.page().context["digest"])
    assert '"signed_off_by":null' in desk.download("html").text
    assert desk.download("training").status_code == 404

    desk.entry.clocks.update(seconds=420)
    assert "Signed off by Test Teacher on" in desk.sign()
    assert "signed off already" in desk.sign()
    version = desk.entry.versions.get()
    assert (version.edits, version.review_seconds // 60, len(version.dismissed)) == (1, 7, 2)
    assert (standing_sign_off(version.game).digest, version.game.findings) == (version.digest, [])
    assert '"signed_off_by":"Test Teacher"' in desk.download("html").text

    desk.edit(lambda game: setattr(game.storyline, "title", "Later"))
    assert "1 edit since Test Teacher signed off version 1, and under a minute" in words(desk.page())
    assert desk.download("json").json()["sign_off"] is None
    assert desk.download("json", version=1).content == dump_game(version.game)
    assert Game.model_validate(desk.download("json", version=0).json()) == sample()
    assert desk.download("json", version=2).status_code == 404


def test_sign_off_waits_for_the_pictures_and_then_gives_training_examples(as_teacher):
    as_teacher.post(at("library:examples"), {"example": "chest-pain"})
    entry = Entry.objects.get()
    form = {"vouch": "on", "digest": content_digest(entry.latest().game)}
    assert "still being made" in words(as_teacher.post(at("review:sign-off", entry), form, follow=True))
    assert b"".join(as_teacher.get(at("library:training"))) == b""
    run_jobs()
    as_teacher.post(at("review:sign-off", entry), form)
    assert entry.versions.get().game.assets
    lines = as_teacher.get(at("library:download", entry, "training")).content
    assert {json.loads(line)["source"] for line in lines.splitlines()} == {"reviewed game"}
    assert b"".join(as_teacher.get(at("library:training"))) == lines


def test_only_active_time_counts_and_each_reviewer_adds_their_own(desk):
    colleague = person("colleague")
    desk.entry.shared_with.add(colleague)
    for client in (desk.client, client_of(colleague)):
        for silence in (0, 10, 10, 3600, 10):
            desk.entry.clocks.update(last_beat=F("last_beat") - timedelta(seconds=silence))
            client.post(at("review:beat", desk.entry))
    assert [int(clock.seconds // 10) for clock in desk.entry.clocks.all()] == [3, 3]


def test_it_lists_what_was_added_and_left_out(desk):
    def change(game):
        first = game.chart.facts[0]
        game.case.text += " He died. A lump in the left groin (Figure 2) was not biopsied. (Table 1)"
        game.chart.facts.append(first.model_copy(update={"id": "spare"}))
        for fact in game.chart.facts:
            fact.text = fact.text.replace("55", "middle")
        scene(game, "s1").lines[0].added = True

    desk.edit(change)
    context = desk.page().context
    assert [it.text for it in context["uncharted"]][-2:] == [
        "He died.",
        "A lump in the left groin (Figure 2) was not biopsied.",
    ]
    assert "spare" in [fact.id for fact, _ in context["unmet"]]
    assert context["dropped"][0][2] == ["55"]
    added = words(desk.page()).partition("Added beyond the report")[2]
    assert scene(sample(), "s1").lines[0].text in added
    assert "after “Exercise treadmill test”" in added


def test_a_preview_opens_at_a_detour_of_the_draft(desk):
    detour = next(it for it in sample().storyline.all_scenes() if it not in sample().storyline.main_scenes())
    view = desk.client.get(at("review:session", desk.entry), {"scene": detour.id}).json()["view"]
    assert (view["stage"]["title"], view["about"]["signed_off_by"]) == (detour.title, None)
    assert desk.client.get(at("review:preview", desk.entry), {"scene": "gone"}).status_code == 404


def test_a_broken_game_full_of_markup_can_still_be_reviewed(as_teacher):
    markup = "<img src=x>\0'\"&"
    stored = dump_game(sample()).decode()
    texts = r'("(?:text|title|name|prompt|feedback|intro|summary|credit|designer)": ")'
    game = Game.model_validate_json(re.sub(texts, lambda it: it[1] + json.dumps(markup)[1:-1], stored))
    game.chart.facts[0].start, game.chart.facts[1].end = -5, 10**30
    game.storyline.acts.append(game.storyline.acts[0].model_copy(update={"scenes": []}))
    scene(game, "s1").lines[0].speaker = "nobody"
    game.findings.append(warning("odd", "scenes//../" + markup, markup))
    file = SimpleUploadedFile("game.json", dump_game(game))
    page = as_teacher.post(at("library:upload"), {"file": file}, follow=True)
    entry = Entry.objects.get()
    for response in (page, *map(as_teacher.get, [at("library:list"), at("library:manage", entry)])):
        assert (response.status_code, "<img src=x" in response.text) == (200, False)
    report = re.search(r'<p class="report"[^>]*>(.*?)</p>', page.text, re.DOTALL)[1]
    assert html.unescape(re.sub("<[^>]*>", "", report)) == game.case.text
