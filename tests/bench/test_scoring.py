"""One case at a time, as a worker runs it, against a stand-in whose faults are known."""

import asyncio
import copy
import json
import re
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from support.asking import in_turn
from support.benchmarking import example_case
from support.model_server import Fault, ModelServer, Reply, tokens
from support.recordings import Replay, recording

from medgame import load_game
from medgame.bench.running.entrants import Wishes, entrants_of
from medgame.bench.running.job import run_case
from medgame.bench.running.storylines import storyline_for
from medgame.bench.runs import Output, author_folder, read_result
from medgame.checks.moments import moments
from medgame.director import direct
from medgame.llm import ModelUnavailable
from medgame.pipeline import Settings
from medgame.story.staging import staging_of

CASE = example_case("chest-pain")
REPLIES = {name: replies[0] for name, replies in recording("chest-pain").items()}
_models = count()


@pytest.fixture
def run(tmp_path):
    def run_it(script, method="staged", track="narrative", *, mode="constrained", times=1, repairs=0):
        with ModelServer(script) as server:
            # Another name each time, so that no reply comes from another test's cache.
            models = [f"openai:m{next(_models)}"]
            settings = Settings(base_url=server.url, repairs=repairs)
            [entrant] = entrants_of(Wishes(models, [method], [track], settings, mode))
            for _ in range(times):
                run_case({"run": str(tmp_path), "entrant": entrant.model_dump(), "case": CASE.model_dump()})
        folder = author_folder(tmp_path, entrant.author) / CASE.id
        return Output(entrant.author, CASE, read_result(folder), folder), server.prompts

    return run_it


def first_tries(**faulty):
    """The recorded replies, after these first ones. An underscore in a name is a dash."""
    replay = Replay("chest-pain")
    return lambda prompt: faulty.pop(prompt.name.replace("-", "_"), None) or replay(prompt)


def levels(validity):
    return validity.json_valid, validity.schema_valid, validity.strict_valid


def changed(name, change):
    reply = copy.deepcopy(REPLIES[name])
    change(reply)
    return reply


def misquote(chart):
    chart["facts"][3]["quote"] = "Words that the report never says, in any form at all"


def miscast(scene):
    scene["lines"][0]["speaker"] = "astronaut"


@pytest.mark.parametrize("method", ["staged", "one-shot"])
def test_sound_replies_pass_at_once_and_nothing_is_asked_twice(run, method):
    output, prompts = run(first_tries(), method, repairs=2)
    result = output.result
    assert levels(result.first) == levels(result.repaired) == (True, True, True)
    assert max(Counter(prompt.name for prompt in prompts).values()) == 1
    assert (result.cost.replies, result.cost.input_tokens) == (len(prompts), sum(map(tokens, prompts)))
    assert result.output_mode == "constrained"
    assert result.game.facts == len(load_game(output.game_file).chart.facts) > 5
    assert all(request.accepted for request in output.requests())


@pytest.mark.parametrize(
    ("method", "faulty", "expected"),
    [
        ("staged", {"scene_2": json.dumps(REPLIES["scene-2"])[:-200]}, (False, False, False)),
        ("one-shot", {"game": json.dumps(REPLIES["game"])[:-200]}, (False, False, False)),
        ("staged", {"debrief": {"summary": 3}}, (True, False, False)),
        ("one-shot", {"game": {"chart": 3}}, (True, False, False)),
        ("staged", {"scene_2": changed("scene-2", miscast)}, (True, True, False)),
        (
            "one-shot",
            {"game": changed("game", lambda g: miscast(g["story"]["scenes"][1]))},
            (True, True, False),
        ),
        ("staged", {"chart": changed("chart", misquote)}, (True, True, False)),
        ("one-shot", {"game": changed("game", lambda game: misquote(game["chart"]))}, (True, True, False)),
    ],
)
def test_the_same_fault_costs_each_method_the_same_and_only_at_first(run, method, faulty, expected):
    result = run(first_tries(**faulty), method)[0].result
    assert levels(result.first) == expected
    assert levels(result.repaired) == (True, True, True)


def test_what_only_the_staged_method_sends_back_does_not_count(run):
    def without_recalls(outline):
        for scene in outline["scenes"]:
            scene["recalls"] = 0

    script = first_tries(outline=changed("outline", without_recalls), review_a1="No verdict.")
    output, prompts = run(script, repairs=2)
    assert [prompt.name for prompt in prompts].count("outline") == 2
    assert levels(output.result.first) == (True, True, True)


def test_cached_replies_count_as_they_first_did(run):
    once = run(first_tries(game="Sorry."), "one-shot")[0].result
    output, prompts = run(first_tries(game="Sorry."), "one-shot", times=2)
    again = output.result
    assert len(prompts) == again.cost.replies == 2
    assert (again.first, again.cost.output_tokens) == (once.first, once.cost.output_tokens)
    assert once.cost.seconds
    assert again.cost.model_seconds
    assert again.cost.seconds is None


@pytest.mark.parametrize("reply", ["Sorry.", Reply("No.", "refusal")], ids=["prose", "safety filter"])
def test_a_model_that_never_answers_usably_fails(run, reply):
    output, _ = run(in_turn(reply))
    assert (output.result.outcome, output.game_file) == ("failed", None)
    assert levels(output.result.first) == levels(output.result.repaired) == (False, False, False)


def test_a_case_that_the_model_finds_unplayable_is_not_scored(run):
    result = run(first_tries(chart=REPLIES["chart"] | {"playable": False, "why_not": "A trial."}))[0].result
    assert (result.outcome, levels(result.first)) == ("refused", (None, None, None))
    assert "A trial." in result.reason


def test_a_providers_fault_is_not_the_models(run):
    too_long = Fault(400, {"error": {"message": "This model's maximum context length is 4096 tokens."}})
    output, prompts = run(first_tries(scene_3=too_long), repairs=2)
    assert (output.result.outcome, levels(output.result.first)) == ("unanswered", (None, None, None))
    assert [prompt.name for prompt in prompts].count("scene-3") == 1
    with pytest.raises(ModelUnavailable):
        run(in_turn(Fault(401, {"error": {"message": "Bad key"}})))


def test_constrained_decoding_can_be_turned_off(run):
    output, [prompt] = run(in_turn(REPLIES["game"]), "one-shot", mode="prompted")
    assert prompt.schema is None
    assert (output.result.output_mode, output.author.output_mode) == ("prompted", "prompted")
    assert output.author.name.endswith(".one-shot.prompted")


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    """The storyline that Directors are given, with the plan that the rules make of it."""
    game = storyline_for(CASE, tmp_path_factory.mktemp("run"))
    game.plan, _ = asyncio.run(direct(game.chart, game.storyline, frozenset({"images", "speech", "video"})))
    return game


LOOK = {"pose": "standing", "clothing": "own", "condition": "well", "props": []}


def shots_of(game):
    shown, shots = {(shot.scene, shot.part): shot.task for shot in game.plan.shots}, []
    for moment in moments(game.chart, game.storyline):
        scene, part = moment.key
        staging = staging_of(shown.get(moment.key) or shown[scene, "lines"], game.plan.tasks_by_id())
        look = {key: getattr(staging.patient, key) for key in LOOK} if staging.patient else LOOK
        where = {"scene": scene, "part": part, "room": staging.room, "people": staging.people}
        shots.append(where | look | {"props": sorted(look["props"])})
    return shots


def tasks_of(game, prompt):
    numbers = dict.fromkeys(re.findall(r"\[line (\d+)]", prompt))
    said = [("narrator", act.intro) for act in game.storyline.acts]
    said += [(line.speaker, line.text) for at in moments(game.chart, game.storyline) for line in at.lines]
    lines = dict(zip(dict.fromkeys(said), sorted(numbers, key=int), strict=True))
    tasks = []
    for task in game.plan.tasks:
        fields = task.model_dump()
        subject = next((fields[key] for key in ("character", "room", "act") if key in fields), "")
        subject = lines[task.speaker, task.text] if task.tool == "speech" else subject
        tasks.append({"alt": "", "prompt": ""} | LOOK | fields | {"subject": subject})
    return tasks


def failing(validity):
    return {tool: total - passed for tool, (passed, total) in validity.tasks.items() if passed < total}


def test_a_shot_that_the_rules_corrected_still_fails(run, ruled):
    shots = shots_of(ruled)
    output, _ = run(in_turn({"shots": [shots[0] | {"room": "moon"}, *shots[1:]]}), track="direction")
    assert output.result.outcome == "made"
    assert failing(output.result.first) == failing(output.result.repaired) == {"fusion": 1}
    assert levels(output.result.repaired) == (True, True, False)
    assert load_game(output.game_file).storyline == ruled.storyline


def test_wrong_unreadable_and_missing_tasks_each_fail_once(run, ruled):
    def script(prompt):
        tasks = tasks_of(ruled, prompt)
        if "This is try" not in prompt:
            by_tool = {task["tool"]: task for task in tasks}
            by_tool["fusion"]["prompt"] = "Show the ECG."
            by_tool["speech"]["subject"] = "9999"
            tasks.remove(by_tool["video"])
        return {"tasks": tasks, "shots": [shot.model_dump() for shot in ruled.plan.shots]}

    result = run(script, "one-shot", "direction")[0].result
    totals = Counter(task.tool for task in ruled.plan.tasks)
    assert failing(result.first) == {"fusion": 1, "speech": 1, "video": 1}
    assert {tool: total for tool, (_, total) in result.first.tasks.items()} == totals
    assert (levels(result.first), levels(result.repaired)) == ((True, True, False), (True, True, True))


def test_an_unreadable_plan_passes_no_task(run, ruled):
    result = run(in_turn("Sorry."), "one-shot", "direction")[0].result
    assert (result.outcome, levels(result.first)) == ("failed", (False, False, False))
    assert failing(result.first) == Counter(task.tool for task in ruled.plan.tasks)


def test_exchange_asks_for_every_scene_at_once_and_scores_only_when_all_are_in(tmp_path):
    [entrant] = entrants_of(Wishes([f"exchange:{tmp_path}"], ["staged"], ["narrative"], Settings(repairs=0)))
    job = {"run": str(tmp_path / "run"), "entrant": entrant.model_dump(), "case": CASE.model_dump()}
    rounds = []
    while awaited := run_case(job)["awaiting"]:
        assert not (tmp_path / "run").exists()
        rounds.append(len(awaited))
        for request in awaited:
            reply = REPLIES[Path(request).name.rpartition("-")[0]]
            Path(request.replace("request.md", "reply.json")).write_text(json.dumps(reply))
    result = read_result(author_folder(tmp_path / "run", entrant.author) / CASE.id)
    assert rounds == [1, 1, len(REPLIES["outline"]["scenes"]) + 1]
    assert (levels(result.first), result.output_mode) == ((True, True, True), "prompted")
    assert (result.cost.replies, result.cost.output_tokens, result.cost.seconds) == (sum(rounds), None, None)
