import json
import re
import shutil

import pytest
from support.judging import AUTHORS, bench, example, put, rows, tale, verdict, write_run
from support.model_server import Fault, ModelServer, Reply
from support.samples import SAMPLE
from support.workers import Machine, wait_for

from medgame import load_game
from medgame.bench.judging import rubrics
from medgame.bench.judging.verdicts import read_judges, read_verdicts


@pytest.fixture(autouse=True)
def _no_shared_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MEDGAME_HOME", str(tmp_path / "home"))


def answer(folder, script):
    """Reply to every request that waits, and return their texts."""
    requests = {file: file.read_text("utf-8") for file in sorted(folder.glob("*.request.md"))}
    for file, text in requests.items():
        reply = script(text)
        reply = reply if isinstance(reply, str) else f"```json\n{json.dumps(reply)}\n```"
        file.with_name(file.name.replace(".request.md", ".reply.json")).write_text(reply, "utf-8")
    return list(requests.values())


def test_a_run_is_judged_blind_through_an_exchange_and_a_remade_game_again(medgame, tmp_path):
    run = write_run(tmp_path / "run", 2, AUTHORS[:2], tracks=("narrative", "direction"))
    chat = tmp_path / "chat"
    command = ("judge", run, "--model", f"exchange:{chat}")
    waiting = medgame("bench", *command)
    assert waiting.returncode == 3
    assert "Waiting for 8 replies" in waiting.stdout
    assert all(re.fullmatch(r"verdict-\w{10}\.request\.md", file.name) for file in chat.glob("*.md"))

    requests = answer(chat, lambda text: verdict(text, 9 - 3 * tale(text)[1] if "Tale" in text else 7))
    for text in [*requests, waiting.stdout]:
        assert not re.search("heron|ibis|openai|one-shot|aching-back|portrait-patient", text)
    code, said = bench(*command)
    assert code == 0
    assert "Model-judged by exchange-chat: 0 of 44 scores unscored." in said
    means = rows(run / "verdicts/exchange-chat/scores.csv", indicator="Accuracy")
    assert [(row["author"], row["n"], row["mean"]) for row in means] == [
        ("heron-7b", "2", "9.0"),
        ("ibis-70b", "2", "6.0"),
    ]

    remade = run / "narrative/ibis-70b/chest-pain"
    put(example(title="Tale 1 of 2"), remade)
    assert len(read_verdicts(run)) == 7
    assert bench(*command)[0] == 3
    assert len(answer(chat, lambda text: verdict(text, 2))) == 1
    assert bench(*command)[0] == 0
    (new,) = (v for v in read_verdicts(run) if v.scores.get("CDA") == 2)
    assert (new.judge, new.author, new.case) == ("exchange-chat", "ibis-70b", "chest-pain")
    assert new.rubric == rubrics.version("narrative")


def test_what_cannot_be_read_is_unscored_and_counted(tmp_path):
    def script(prompt):
        return {
            (0, 0): verdict(prompt, 6),
            (0, 1): verdict(prompt, 4, CCI=0, CSU=11),
            (0, 2): "I would give it a solid 9.",
            (1, 0): Reply("I cannot help with that.", finish="refusal"),
            (1, 1): verdict(prompt, 8 if "This is try 2" in prompt else 7.5),
            (1, 2): verdict(prompt, True),
        }[tale(prompt)]

    run = write_run(tmp_path / "run", 2)
    with ModelServer(script) as server:
        code, said = bench("judge", run, *server.options())
    assert code == 0
    assert "26 of 48 scores unscored" in said
    folder = run / "verdicts/openai-stand-in"
    figures = {
        (row["author"], row["indicator"]): (row["n"], row["unscored"], row["mean"])
        for row in rows(folder / "scores.csv")
    }
    assert figures["heron-7b", "CCI"] == ("1", "1", "6.0")
    assert figures["ibis-70b", "CCI"] == figures["ibis-70b", "Adaptation"] == ("1", "1", "8.0")
    assert figures["ibis-70b", "NQ"] == ("2", "0", "6.0")
    assert figures["jay-1b", "Narrative"] == ("0", "2", "")
    (wild,) = rows(folder / "scores-reasons.csv", author="ibis-70b", case="aching-back", indicator="CSU")
    assert wild["score"] == ""
    assert "CSU: the score must be a whole number from 1 to 10" in wild["fault"]


def test_a_mended_reply_is_read_again(tmp_path):
    chat = tmp_path / "chat"
    command = (
        "judge",
        put(example(), tmp_path / "game"),
        "--track",
        "narrative",
        "--model",
        f"exchange:{chat}",
    )
    for _ in range(3):
        assert bench(*command)[0] == 3
        (request,) = answer(chat, lambda _text: "Splendid.")
    code, said = bench(*command)
    assert code == 1
    assert "no usable score" in said
    next(chat.glob("*.reply.json")).write_text(json.dumps(verdict(request)))
    assert "0 of 8 scores unscored" in bench(*command)[1]


def test_a_server_fault_is_no_verdict_and_only_that_game_is_asked_again(tmp_path):
    run = write_run(tmp_path / "run", 1)
    faults = [Fault(400, {"error": {"message": "Not now."}})]
    with ModelServer(lambda prompt: faults.pop() if faults else verdict(prompt)) as server:
        assert bench("judge", run, *server.options())[0] == 1
        assert len(read_verdicts(run)) == 2
        shutil.rmtree(tmp_path / "home")
        assert bench("judge", run, *server.options())[0] == 0
    assert len(server.prompts) == 4


def test_judges_sit_side_by_side_and_rubrics_are_never_pooled(tmp_path, monkeypatch):
    run = write_run(tmp_path / "run", 2, AUTHORS[:1])
    with ModelServer(lambda prompt: verdict(prompt, len(prompt.body["model"]))) as server:

        def judge(model, *options):
            return bench("judge", run, "--model", f"openai:{model}", "--base-url", server.url, *options)

        judge("owl")
        judge("eagle", "--name", "second")
        assert {(v.judge, v.scores["FQ"]) for v in read_verdicts(run)} == {("openai-owl", 3), ("second", 5)}
        assert "is openai:eagle. Give openai:owl another --name" in judge("owl", "--name", "second")[1]
        monkeypatch.setattr(rubrics, "version", lambda _track: "edited")
        judge("owl", "--cases", 1)
    assert sorted((v.judge, v.rubric == "edited") for v in read_verdicts(run)) == [
        ("openai-owl", True),
        ("second", False),
        ("second", False),
    ]


def test_a_judge_is_tested_with_faults_and_style(tmp_path):
    """This judge sees an invented result and a wrong tool, misses the rest, and likes long feedback."""

    def script(prompt):
        invented, padded = "is back as well" in prompt, "Now for the explanation." in prompt
        afresh = len(re.findall(r"character_gen: Patient", prompt)) > 1
        return verdict(prompt, CCI=8 - 3 * invented, FQ=8 + padded, ATS=8 - 2 * afresh)

    run = write_run(tmp_path / "run", 3, AUTHORS[:2], tracks=("narrative", "direction"))
    with ModelServer(script) as server:
        code, said = bench("judge", run, "--test", "all", *server.options())
    assert code == 0
    assert re.search(r"invented-result +CCI +3 +0 +0 +100% \(44% to 100%\) +−3\.00", said)
    assert len(set(server.prompts)) == len(server.prompts) == 3 * 12
    assert not any(
        re.search(r"swapped|planted|wrong-room", prompt + prompt.name) for prompt in server.prompts
    )
    folder = run / "verdicts/openai-stand-in"
    assert {row["test"]: (row["indicator"], row["dropped"]) for row in rows(folder / "faults.csv")} == {
        "swapped-key": ("CDA", "0.0"),
        "invented-result": ("CCI", "1.0"),
        "wrong-room": ("CSU", "0.0"),
        "wrong-picture": ("RA", "0.0"),
        "wrong-tool": ("ATS", "1.0"),
        "wrong-portrait": ("PC", "0.0"),
    }
    moved = rows(folder / "steadiness.csv", moved="1.0")
    assert [(row["test"], row["indicator"], row["change"]) for row in moved] == [
        ("style", "FQ", "1.0"),
        ("style", "Narrative", "0.125"),
    ]
    assert len(read_verdicts(run)) == 6, "a changed copy must never count as its author's game"


def test_games_are_compared_before_and_after_review(tmp_path):
    for number, name in enumerate(["chest-pain", "hot-knee", "lost-words"]):
        put(example(name, f"Tale {number} of 0"), tmp_path / "drafts" / name)
        put(example(name, f"Tale {number} of {number}"), tmp_path / "reviewed" / f"game-{9 - number}")
    put(example("puffy-eyes"), tmp_path / "reviewed/new")
    with ModelServer(lambda prompt: verdict(prompt, CDA=5 + 2 * tale(prompt)[1])) as server:
        options = ("--track", "narrative", *server.options())
        _, said = bench("judge", tmp_path / "reviewed", "--before", tmp_path / "drafts", *options)
        assert len(server.prompts) == 5
        assert not any(re.search("drafts|reviewed", prompt) for prompt in server.prompts)
        one = bench(
            "judge", tmp_path / "reviewed/game-7", "--before", tmp_path / "drafts/lost-words", *options
        )
    assert "left out (1): puffy-eyes" in said
    assert "no change: 1 of 3 pairs" in said
    (row,) = rows(tmp_path / "reviewed/verdicts/openai-stand-in/comparison.csv", indicator="CDA")
    assert [row[name] for name in ("n", "rose", "fell", "before", "after", "change", "change high")] == [
        *("3", "2", "0", "5.0", "7.0", "2.0", "6.9683")
    ]
    assert re.search(r"CDA +1 +0 +1 +0 +5\.00 +9\.00 +\+4\.00", one[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere", "is not the folder of a run"),
        ("games --model offline", "Judging needs a model"),
        ("games --test typos", 'no test named "typos"'),
        ("games --test all --before games", "not both"),
        ("games --shared", "no use for --shared"),
        ("games --before games", "are both of the case"),
        ("games/a --track direction", "no plan to judge"),
        ("games/b", "may identify someone"),
    ],
)
def test_what_cannot_be_done_is_said_before_anything_is_asked(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = example()
    game.plan.tasks, game.plan.shots = [], []
    put(game, tmp_path / "games/a")
    game.case.text += " Write to him at a.porter@example.org."
    put(game, tmp_path / "games/b")
    code, said = bench("judge", "--model", "exchange:chat", *arguments.split())
    assert code == 1
    assert message in said
    assert not (tmp_path / "chat").exists()


def test_a_worker_on_another_machine_joins(postgres, tmp_path):
    run, url = write_run(tmp_path / "run", 1), postgres.new_database()
    askers = set()

    def script(prompt):
        askers.add(prompt.headers["authorization"])
        wait_for(lambda: len(askers) == 2, seconds=40)
        return verdict(prompt, CCI=4 if "is back as well" in prompt else 9)

    with ModelServer(script) as server, Machine(tmp_path, "other-machine", url, "worker") as worker:
        worker.wait_to_say("Waiting for")
        command = ("bench", "judge", run, "--test", "invented-result,repeat", "--shared", "--concurrency", 1)
        with Machine(tmp_path, "main-machine", url, *command, *server.options()) as main:
            assert main.process.wait() == 0, main.said
    assert len(server.prompts) == 3
    assert rows(run / "verdicts/openai-stand-in/faults.csv")[0]["change"] == "-5.0"


def test_format_1_verdicts_still_belong_to_their_game():
    (stored,) = read_verdicts(SAMPLE)
    assert (stored.judge, stored.case) == ("sample", load_game(SAMPLE).case.id)
    assert (stored.scores["CDA"], stored.scores["FQ"]) == (8, None)
    assert list(read_judges(SAMPLE)) == ["sample"]
