import csv
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.model_server import ModelServer, Reply
from support.recordings import Replay
from support.training import SAMPLE, succeeding

from medgame import MedGameError, load_game
from medgame.examples import FOLDER
from medgame.export.archive import zipped
from medgame.llm.local_cases import KnownCases, mark_of
from medgame.story.case import Case
from medgame.story.game import signed
from medgame.story.game_file import dump_game
from medgame.training.examples import read_examples


def train(*arguments):
    return succeeding("train", *arguments).stdout


def reviewed(name, **case):
    game = load_game(FOLDER / name)
    game.case = game.case.model_copy(update=case)
    return signed(game, "A. Tester", datetime(2030, 1, 1, tzinfo=UTC))


def write_bench(folder, **splits):
    folder.mkdir()
    for split, texts in splits.items():
        lines = [
            json.dumps({"id": id, "specialty": "cardiology", "text": text}) for id, text in texts.items()
        ]
        (folder / f"{split}.jsonl").write_text("\n".join(lines))
    return folder


def text_of(name):
    return load_game(FOLDER / name).case.text


def test_only_reviewed_games_outside_the_test_split_become_examples(tmp_path):
    lapsed = reviewed("aching-back")
    lapsed.storyline.title = "Edited later"
    games = {
        "kept": reviewed("chest-pain"),
        "kept again": reviewed("chest-pain"),
        "id": reviewed("hot-knee"),
        "uid": reviewed("puffy-eyes", id="7000001-2"),
        "credit": reviewed("dizzy-gardener", credit="A fictional journal. PMC7000001."),
        "text": reviewed("lost-words", id="retyped"),
        "lapsed": lapsed,
        "draft": load_game(FOLDER / "short-of-breath"),
    }
    files = {f"{name}/game.json": dump_game(game) for name, game in games.items()}
    (tmp_path / "games.zip").write_bytes(zipped(files | {"broken/game.json": b"{"}))
    retyped = "  ".join(text_of("lost-words").upper().split()[30:])
    tests = {"HOT-KNEE": "Another text.", "7000001-1": "A sibling.", "x": retyped}
    bench, output = write_bench(tmp_path / "bench", test=tests), tmp_path / "out" / "examples.jsonl"

    said = train("examples", tmp_path / "games.zip", "-o", output, "--bench", bench, "--stage", "debrief")
    assert [(e.case.id, e.request, e.source) for e in read_examples(output)] == [
        ("chest-pain", "debrief", "reviewed game")
    ]
    for line in [
        "test case's id: 1 (the first: hot-knee)",
        "test case's article: 2",
        "test case's text: 1 (the first: retyped)",
        "edited after their sign-off (see --allow-unreviewed): 1",
        "not signed off (see --allow-unreviewed): 1",
        "cannot be read: 1 (the first: broken/game.json",
        "Repeats left out: 1",
    ]:
        assert line in said

    # Examples made with no benchmark in mind can be sifted later.
    everything = tmp_path / "all.jsonl"
    said = train("examples", tmp_path, "-o", everything, "--engine", "director", "--allow-unreviewed")
    assert "shots 7" in said
    assert "No test case was known" in said
    assert "shots 3" in train("examples", everything, "-o", everything, "--bench", bench)


def test_mistakes_are_named_and_lose_nothing(tmp_path):
    output, notes = tmp_path / "examples.jsonl", tmp_path / "notes.jsonl"
    train("examples", SAMPLE / "examples.jsonl", "-o", output)
    before = output.read_bytes()
    notes.write_text('{"id": "a case"}')
    (tmp_path / "bad.zip").write_text("not a zip")
    for arguments, message in [
        ([FOLDER / "hot-knee"], "gave no example.\n  Games left out as not signed off"),
        ([tmp_path / "nowhere"], "There is nothing at"),
        ([tmp_path / "bad.zip"], "cannot be read as a zip"),
        ([notes], "Line 1 of .*notes.jsonl cannot be used"),
        ([FOLDER, "--bench", tmp_path], "There is no .*test.jsonl"),
        ([FOLDER, "--engine", "director", "--stage", "scene"], "must be one of shots, plan, not 'scene'"),
        ([FOLDER, "-o", notes], "not a file of examples"),
        ([FOLDER, "-o", tmp_path], "ends in .jsonl"),
    ]:
        with pytest.raises(MedGameError, match=message):
            train("examples", "-o", output, *arguments)
    assert output.read_bytes() == before
    assert {file.name for file in tmp_path.iterdir()} == {"examples.jsonl", "notes.jsonl", "bad.zip"}


def test_a_teachers_valid_replies_are_paired_with_the_first_prompts(tmp_path):
    train_cases = {"7000002-1": text_of("chest-pain"), "7000003-1": text_of("lost-words")}
    bench = write_bench(tmp_path / "bench", train=train_cases, test={"7000003-2": text_of("hot-knee")})
    replay, first_prompts = Replay("chest-pain"), {}

    def script(prompt):
        first_prompts.setdefault(prompt.name, tuple(m["content"] for m in prompt.body["messages"]))
        if prompt.name == "debrief" and "This is try 2" not in prompt:
            return "I would rather not use JSON."
        return f"```json\n{json.dumps(json.loads(as_text(replay(prompt))), indent=2)}\n```"

    def as_text(reply):
        return reply if isinstance(reply, str) else json.dumps(reply)

    run = ["bench", "run", bench, "-o", tmp_path / "run", "--split", "train", "--track", "narrative"]
    with ModelServer(script) as server:
        succeeding(*run, "--case", "7000002-1", *server.options())
    succeeding(*run)

    command = ["examples", tmp_path / "run", "-o", tmp_path / "examples.jsonl"]
    with pytest.raises(MedGameError, match=r"Give --teacher one of .*: offline, openai:stand-in"):
        train(*command, "--bench", bench)
    with pytest.raises(MedGameError, match="--bench"):
        train(*command, "--teacher", "offline", "--allow-unreviewed")
    command += ["--bench", bench]
    train(*command, "--teacher", "openai:stand-in")
    examples = {example.request: example for example in read_examples(tmp_path / "examples.jsonl")}
    assert {name: example.texts[:2] for name, example in examples.items()} == first_prompts
    assert {example.stage for example in examples.values()} >= {"chart", "scene", "answer", "review"}
    assert examples["debrief"].texts[2].startswith('{"summary":"')

    said = train(*command, "--teacher", "offline", "--allow-unreviewed", "--stage", "chart")
    assert "Wrote 1 example " in said
    assert "test case's article: 1 (the first: 7000003-1)" in said
    with pytest.raises(MedGameError, match="of the training split: 3"):
        train(
            "measure", tmp_path / "run", "--stage", "answer", "--model", "openai:x", "--base-url", server.url
        )


def test_measure_tells_json_schema_and_strict_apart_and_asks_once_unconstrained(tmp_path):
    replies = iter(
        [
            *["=no JSON", Reply("No.", finish="refusal"), '{"summary": "cut'],
            *['{"reasoning": "fields are missing"}'] * 2,
            *[{"reasoning": "", "picks": [99], "problem": ""}] * 3,
        ]
    )

    def script(prompt):
        if prompt.body["model"] == "weak":
            return next(replies)
        picks = range(1, sum(line[1:3] == ". " for line in prompt.splitlines()) + 1)
        return {"reasoning": "", "picks": list(picks if "in order from" in prompt else [1]), "problem": ""}

    with ModelServer(script) as server:
        models = ["--model", "openai:weak", "--model", "openai:tuned", "--base-url", server.url]
        said = train("measure", FOLDER, FOLDER, "--stage", "answer", *models, "-o", tmp_path / "replies.csv")
    assert len(server.prompts) == 16
    assert all(prompt.schema is None for prompt in server.prompts)
    assert said.splitlines()[1:] == [
        "openai:weak",
        "  JSON   5 of 8, 62% (31% to 86%)",
        "  Schema 3 of 8, 38% (14% to 69%)",
        "  Strict 0 of 8, 0% (0% to 32%)",
        "openai:tuned",
        "  JSON   8 of 8, 100% (68% to 100%); gained 3, lost 0",
        "  Schema 8 of 8, 100% (68% to 100%); gained 5, lost 0",
        "  Strict 8 of 8, 100% (68% to 100%); gained 8, lost 0",
    ]
    rows = list(csv.DictReader((tmp_path / "replies.csv").read_text("utf-8-sig").splitlines()))
    assert len({(row["model"], row["case"]) for row in rows}) == 16
    assert "'=no JSON" in [row["reply"] for row in rows]


def test_measure_leaves_out_what_an_adapter_learned_and_screens_what_leaves(tmp_path):
    base, adapter = tmp_path / "base", tmp_path / "adapter"
    base.mkdir()
    adapter.mkdir()
    (base / "config.json").write_text("{}")
    (adapter / "adapter_config.json").write_text(json.dumps({"base_model_name_or_path": str(base)}))
    (adapter / "medgame.json").write_bytes((SAMPLE / "medgame.json").read_bytes())
    with pytest.raises(MedGameError, match="left out for a training case's id: 1"):
        train("measure", FOLDER / "hot-knee", "--stage", "chart", "--model", f"local:{adapter}")

    measure = ["measure", FOLDER, "--stage", "chart", "--model", "ollama:x"]
    with pytest.raises(MedGameError, match="--base-url is for an openai: model"):
        train(*measure, "--base-url", "http://127.0.0.1:1")

    named = reviewed("hot-knee", text=f"{text_of('hot-knee')} Her email address is pat@example.org.")
    (tmp_path / "game.json").write_bytes(dump_game(named))
    with pytest.raises(MedGameError, match="Nothing was sent"):
        train("measure", tmp_path, "--stage", "chart", "--model", f"exchange:{tmp_path / 'chat'}")


@given(st.text(min_size=1), st.sampled_from([" ", "\r\n", "\xa0 "]))
def test_a_case_is_known_again_however_it_is_spaced(text, space):
    known = KnownCases([mark_of(Case(id="a", text=text))])
    assert known.likeness(mark_of(Case(id="b", text=text.replace(" ", space)))) == "text"


def test_stock_sentences_do_not_make_two_cases_one():
    stock = " Written informed consent was obtained from the patient for this report."
    known = KnownCases([mark_of(Case(id="a", text=text_of("hot-knee") + stock))])
    assert known.likeness(mark_of(Case(id="b", text=text_of("lost-words") + stock))) is None
