import json

from django.test import RequestFactory
from support.samples import sample

from medgame import load_game
from medgame.examples import example_folders
from medgame.play import Rules
from medgame.play.rehearsal import up_to
from medgame.web.playing.preview import preview_session


def test_every_scene_can_be_opened_detours_too():
    game = load_game(example_folders()["short-of-breath"])
    rules = Rules(game)
    for scene in game.storyline.all_scenes():
        assert rules.view(up_to(rules, 1, scene.id)).stage.title == scene.title


def test_a_preview_moves_on_from_the_state_that_it_was_given():
    def ask(move=None, scene="s2"):
        factory = RequestFactory()
        request = factory.post("/", move, content_type="application/json") if move else factory.get("/")
        return json.loads(preview_session(request, sample(), asset_url=str, scene=scene).content)

    opened = ask()
    moved = ask({"step": opened["view"]["step"], "state": opened["state"], "action": {"type": "skip"}})
    assert moved["view"]["screen"]["kind"] == "ranking"
    assert "lost its place" in ask({"step": 0})["error"]
    assert "No path" in ask(scene="nowhere")["error"]
