import json
from pathlib import Path

import pytest
from support.benchmarking import example_case, write_bench
from support.model_server import Fault, ModelServer
from support.recordings import recording

from medgame import load_game
from medgame.bench.running.choosing import choose_cases, with_earlier_cases
from medgame.bench.running.dispatch import Dispatch
from medgame.bench.running.entrants import Wishes, enrol, entrants_of
from medgame.bench.runs import read_outputs
from medgame.errors import MedGameError
from medgame.pipeline import Settings

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "bench"
CASE = example_case("chest-pain")
RECIPE = "Preheat the oven. Whisk the eggs with sugar, add the flour and butter, and bake the dough. " * 2


def wishes(*models, tracks=("narrative",), storylines=None, **settings):
    return Wishes(list(models), ["staged"], list(tracks), Settings(**settings), storylines=storylines)


def outcomes(run):
    return {(o.author.track, o.author.name, o.case.id): o.result.outcome for o in read_outputs(run)}


def test_exchange_waits_resumes_and_shares_its_storylines(medgame, tmp_path):
    write_bench(tmp_path / "bench", [CASE, example_case("chest-pain", id="cake", text=RECIPE)])
    command = ["bench", "run", "bench", "-o", "run", "--model", "exchange:chat", "--method", "one-shot"]
    waiting = medgame(*command, "--track", "narrative", cwd=tmp_path)
    [request] = (tmp_path / "chat").rglob("*.request.md")
    assert waiting.returncode == 3
    assert request.parent == tmp_path / "chat" / "narrative-one-shot" / "chest-pain"
    assert str(request) in waiting.stdout

    reply = request.with_name(request.name.replace("request.md", "reply.json"))
    reply.write_text(json.dumps(recording("chest-pain")["game"][0]))
    author = tmp_path / "run" / "narrative" / "exchange-chat.one-shot"
    second = medgame(*command, "--storylines", author, cwd=tmp_path)
    assert "First attempt: JSON 1/1, Schema 1/1, Strict 1/1" in second.stdout
    assert "direction/exchange-chat.one-shot: 1 no storyline, 1 awaiting" in second.stdout
    assert (
        load_game(tmp_path / "run/storylines/chest-pain").storyline == load_game(author / CASE.id).storyline
    )
    assert outcomes(tmp_path / "run") == {
        ("narrative", author.name, "chest-pain"): "made",
        ("narrative", author.name, "cake"): "refused",
    }
    assert str(tmp_path) not in (author / "author.json").read_text()

    written = (author / CASE.id / "result.json").stat().st_mtime_ns
    assert medgame(*command, "--track", "narrative", cwd=tmp_path).returncode == 0
    assert (author / CASE.id / "result.json").stat().st_mtime_ns == written


def test_one_providers_outage_is_no_failure_and_stops_no_other_model(medgame, tmp_path):
    bench = write_bench(tmp_path / "bench", [CASE])
    with ModelServer(lambda _prompt: Fault(401, {"error": {"message": "Bad key"}})) as server:
        models = [*server.options(), "--model", "offline"]
        result = medgame("bench", "run", bench, "-o", tmp_path / "run", *models, "--track", "direction")
    assert result.returncode == 1
    assert "direction/openai-stand-in.staged: 1 unfinished" in result.stdout
    assert "Task-wise 100.0%, Sample-wise 1/1" in result.stdout
    [output] = read_outputs(tmp_path / "run")
    assert load_game(output.game_file).plan.media() == {"images", "speech", "video"}
    assert not list(tmp_path.rglob("assets"))


def test_cases_are_chosen_by_split_specialty_and_id(tmp_path):
    cases = [CASE.model_copy(update={"id": f"c{n}", "specialty": f"s{n % 2}"}) for n in range(6)]
    write_bench(tmp_path, cases, "train")
    assert [case.id for case in choose_cases(tmp_path, "train", [], 2)] == ["c0", "c1", "c2", "c3"]
    assert [(case.id, case.split) for case in choose_cases(tmp_path, "train", ["c5"], None)] == [
        ("c5", "train")
    ]
    with pytest.raises(MedGameError, match="has no case c9"):
        choose_cases(tmp_path, "train", ["c9"], None)
    with pytest.raises(MedGameError, match="bench build"):
        choose_cases(tmp_path, "test", [], None)


@pytest.mark.parametrize(
    ("change", "told"),
    [({"text": "Another."}, "another benchmark"), ({"id": "new", "split": "train"}, "other split")],
)
def test_a_run_never_mixes_benchmarks_or_splits(change, told):
    [case, *_] = choose_cases(SAMPLE, "test", [], None)
    with pytest.raises(MedGameError, match=told):
        with_earlier_cases([case.model_copy(update=change)], SAMPLE / "run")


def test_a_run_never_mixes_settings_or_storylines(tmp_path):
    def enrol_all(asked):
        enrol([entrant.author for entrant in entrants_of(asked)], tmp_path, print)

    enrol_all(wishes("exchange:chat", tracks=["narrative", "direction"]))
    with pytest.raises(MedGameError, match="repairs was 2, and is 0"):
        enrol_all(wishes("exchange:chat", repairs=0))
    with pytest.raises(MedGameError, match="the same storylines"):
        enrol_all(wishes("offline", tracks=["direction"], storylines=Path("games")))
    with pytest.raises(MedGameError, match="both be kept"):
        enrol_all(wishes("exchange:a/chat", "exchange:b/chat"))
    (tmp_path / "narrative" / "exchange-chat.staged").rename(tmp_path / "narrative" / "critiqued")
    enrol_all(wishes("exchange:chat", repairs=0))


def test_nothing_leaves_the_machine_while_any_case_may_identify_someone(tmp_path):
    named = CASE.model_copy(update={"id": "named", "text": f"{CASE.text} Write to ann.lee@example.org."})
    with pytest.raises(MedGameError, match=r"named: .*ann\.lee"):
        Dispatch(tmp_path / "run", wishes(f"exchange:{tmp_path / 'chat'}")).through([CASE, named], print)
    assert not list(tmp_path.iterdir())


def test_the_sample_of_format_1_opens():
    outputs = list(read_outputs(SAMPLE / "run"))
    assert [(o.author.track, o.result.outcome, o.result.first.json_valid) for o in outputs] == [
        ("narrative", "made", None),
        ("narrative", "failed", False),
        ("direction", "failed", False),
    ]
    assert [len(request.tries) for request in outputs[1].requests()] == [3]
    assert outputs[0].result.game.facts > 5
    assert "Run the same" not in outputs[1].result.reason
    assert outputs[2].result.first.tasks["video"][1] > 0
