import pytest
from support.model_server import Fault, ModelServer
from support.playing import option, scene
from support.samples import sample
from support.sheets import Form, address, game_of, unchanged, words

import medgame.web.editor.jobs  # noqa: F401
from medgame.designer.model.rewriting import Revised, rewrite_request, rewritten
from medgame.editing import difference
from medgame.examples import example_folders
from medgame.story.game_file import load_game
from medgame.web.library import work


def improved(prompt):
    reply = unchanged(prompt)
    reply["lines"][0]["text"] = "Quickly, doctor. Which tests?"
    treadmill, ultrasound = reply["options"][3:]
    treadmill["text"] = "Treadmill stress test"
    reply["options"] = [treadmill, ultrasound | {"was": "", "text": "Upper endoscopy"}]
    return reply | {"removed": ["C5"]}


@pytest.fixture
def model(monkeypatch, tmp_path):
    """Ollama passes on the requests of a model whose name ends in "-cloud", so those leave the machine."""
    with ModelServer(improved) as server:
        monkeypatch.setenv("MEDGAME_HOME", str(tmp_path))
        monkeypatch.setenv("MEDGAME_STUDIO_MODELS", "ollama:stand-in-cloud")
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        yield server


@pytest.fixture
def ask(as_teacher, entry):
    def ask(note="Make it urgent.", model="ollama:stand-in-cloud"):
        posted = {"base": 1, "note": note, "model": model, "rewrite": ""}
        response = as_teacher.post(address(entry, "leave_note", "s3"), posted, follow=True)
        return finished(response.request["PATH_INFO"]) if entry.jobs.exists() else response

    def finished(url):
        assert "is rewriting the scene" in words(as_teacher.get(url))
        work.run(entry.jobs.get().id)
        return as_teacher.get(url)

    def settle(action):
        note = entry.notes.get().id
        posted = {"action": action, "model": "ollama:stand-in-cloud"}
        response = as_teacher.post(address(entry, "settle", note), posted, follow=True)
        return finished(address(entry, "note", note)) if entry.jobs.exists() else response

    ask.settle = settle
    return ask


@pytest.mark.parametrize(
    "game", [sample(), load_game(example_folders()["chest-pain"])], ids=["sample", "example"]
)
def test_a_reply_can_carry_any_scene_unchanged(game):
    for each in game.storyline.all_scenes():
        reply = Revised.model_validate(unchanged(rewrite_request(game, each, "Nothing.").prompt))
        assert rewritten(game, each, reply) == each


def test_a_rewrite_is_shown_as_a_difference_and_changes_only_its_scene(model, ask, form, entry):
    page = words(ask())
    assert "Added: Quickly, doctor. Which tests" in page
    assert "They find nothing new" in page
    assert "Make it urgent." in model.prompts[0]
    assert game_of(entry) == sample()
    form("note", entry.notes.get().id).save()
    game = game_of(entry)
    assert {change.path.split("/")[1] for change in difference(sample(), game)} == {"s3"}
    assert [each.id for each in scene(game, "s3").options][:4] == ["o31", "o32", "o33", "o34"]
    assert scene(game, "s3").options[4].id != "o35"
    assert option(game, "o34").detour == option(sample(), "o34").detour
    assert "Make it urgent." in entry.latest().summary
    assert not entry.notes.exists()


def test_a_rejected_rewrite_leaves_the_note_and_asking_again_is_a_new_request(model, ask, entry, as_teacher):
    ask()
    stale = Form(as_teacher, address(entry, "note", entry.notes.get().id))
    assert "Make it urgent." in words(ask.settle("reject"))
    ask.settle("rewrite")
    assert len(model.prompts) == 2
    assert "has been withdrawn" in words(stale.save())
    assert game_of(entry) == sample()


def test_a_scene_edited_meanwhile_is_not_overwritten(model, ask, form, entry):
    ask()
    form("scene", "s3").save({"lines-0-text": "My own words.", "options-0-feedback": "My own reason."})
    first = form("note", entry.notes.get().id)
    assert "edited after the model read it" in first.page.text_content()
    clash = first.save()
    assert clash.status_code == 409
    first.save(first.again(clash).keep("theirs"))
    orders = scene(game_of(entry), "s3")
    assert (orders.lines[0].text, orders.options[0].feedback) == ("My own words.", "My own reason.")
    assert orders.options[3].text == "Treadmill stress test"


def test_an_invented_number_is_sent_back_and_then_shown_as_a_finding(model, ask):
    def inventing(prompt):
        reply = unchanged(prompt)
        reply["outcome"][1]["text"] = "Troponin T is 999 ng/L."
        return reply

    model.script = inventing
    assert "Newly found Error Scene 3 “Orders”, outcome line 2" in words(ask())
    assert "gives the number 999" in model.prompts[1]


def test_identifiers_stay_on_the_machine_until_the_teacher_confirms(model, ask):
    page = words(ask("Ask jane.roe@example.org about this."))
    assert "Nothing was sent" in page
    assert "Okafor" not in page
    assert not model.prompts
    assert "Accept the rewrite" in words(ask.settle("send"))


def test_a_failure_is_told_and_keeps_the_note(model, ask, entry):
    model.script = lambda _: Fault(404, {"error": {"message": "model not found"}})
    assert "Rewrite the scene" in words(ask())
    assert entry.notes.get().job.fault


def test_only_an_offered_model_is_used(model, ask, entry):
    assert "does not offer that model" in words(ask(model="openai:other"))
    assert (entry.notes.count(), entry.jobs.count()) == (1, 0)


def test_with_no_model_a_note_is_kept_as_a_note(as_teacher, entry):
    url = address(entry, "leave_note", "s3")
    assert as_teacher.post(url, {"base": 1, "note": " "}).status_code == 422
    page = words(as_teacher.post(url, {"base": 1, "note": "Check the dose."}, follow=True))
    assert "Test Teacher: Check the dose." in page
    assert "This server offers no model" in page
    assert "on Scene 3 “Orders”: Check the dose." in words(as_teacher.get(address(entry, "outline")))
