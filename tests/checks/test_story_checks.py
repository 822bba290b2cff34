import json
import shutil

import pytest
from support.samples import SAMPLE, sample

from medgame import check_game
from medgame.checks.denials import changed_denials


def edited(path, value):
    """The sample with one value changed. A path starts at an id, or at the game."""
    game = sample()
    scenes = game.storyline.all_scenes()
    parts = [*scenes, *game.chart.facts, *(option for scene in scenes for option in scene.options)]
    first, *steps, last = path.split(".")
    part = ({part.id: part for part in parts} | {"game": game})[first]
    for step in steps:
        part = part[int(step)] if step.isdigit() else getattr(part, step)
    setattr(part, last, value)
    return game


def codes(game):
    return {finding.code for finding in check_game(game)}


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("f3.end", 10_000, "no-source"),
        ("s2.id", "s1", "repeated-id"),
        ("s1.location", "garage", "unknown-room"),
        ("s1.lines.0.speaker", "janitor", "unknown-speaker"),
        ("o11.facts", ["f99"], "unknown-fact"),
        ("s4.lines.0.if_chosen", ["o99"], "unknown-option"),
        ("o42.feedback", " ", "empty"),
        ("o42.grade", "best", "invalid-decision"),
        ("o42.text", "pulmonary embolism", "invalid-decision"),
        ("o33.critical", True, "invalid-decision"),
        ("s1.decision.limit", 1, "invalid-decision"),
        ("x1.decision.scored", True, "invalid-detour"),
        ("x1.lines.0.facts", ["f10"], "invalid-detour"),
        ("s4.decision.topic", "management", "commitment"),
        ("o41.text", "Unstable angina", "commitment"),
        ("s2.decision.needs", ["f5"], "hindsight"),
        ("s3.outcome.0.if_chosen", ["o31"], "hindsight"),
        ("s2.lines.0.if_chosen", ["o34"], "hindsight"),
        ("o13.facts", ["f10"], "future-fact"),
        ("s1.lines.1.text", "For 4 hours now.", "unsourced-number"),
        ("s1.lines.1.text", "For five hours now.", "unsourced-number"),
        ("s2.lines.0.text", "His pulse is 104.", "unsourced-number"),
        ("x1.lines.0.text", "His pressure falls to 60.", "unsourced-number"),
        ("f10.text", "Troponin T 31.0 ng/L", "unsourced-number"),
        ("s1.lines.1.text", "For three days now.", "changed-unit"),
        ("s1.lines.1.text", "It goes down my right arm.", "unsourced-side"),
        ("f8.text", "Left lung clear", "unsourced-side"),
        ("f8.text", "Systolic murmur", "changed-negation"),
        ("f6.text", "Recent travel", "changed-negation"),
        ("f8.text", "Lungs clear, no murmur, no jaundice", "changed-negation"),
        ("f3.text", "No sweating", "changed-negation"),
        ("f4.text", "Hypertension. The fundi are normal.", "changed-negation"),
        ("game.storyline.title", "A Heart Attack at Dawn", "spoiler"),
        ("game.storyline.acts.1.title", "The STEMI", "spoiler"),
        ("o31.feedback", "It shows myocardial infarctions.", "spoiler"),
        ("f9.text", "ECG: STEMI", "spoiler"),
        ("ox2.feedback", "Not in a heart attack.", "spoiler"),
        ("s4.decision.prompt", "Is it a heart attack?", "spoiler"),
        ("o41.text", "Myocardial infarction of the anterior wall, from a blocked artery", "longest-option"),
        ("s4.decision.prompt", "What has hurt the myocardial cells?", "echo"),
        ("o42.text", "None of the above", "combined-option"),
        ("ox2.text", "Never give a shock", "absolute-word"),
        ("s4.decision.prompt", "Which is least likely?", "negative-prompt"),
        ("o42.feedback", "Option A is better.", "option-letter"),
        ("o42.text", "Heart attack", "overlapping-option"),
    ],
)
def test_a_planted_fault_is_found(path, value, code):
    assert code in codes(edited(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("s1.lines.1.text", "Three hours of it, right here, and down my left arm."),
        ("s1.lines.1.text", "Right behind the breastbone."),
        ("s2.lines.0.text", "All right, two ideas at least. His wife has left the room."),
        ("s2.lines.0.text", "The stem is all we have."),
        ("f13.text", "Troponin T 4200 ng/L"),
        ("s1.outcome.1.text", "He has hypertension, doesn't he?"),
        ("o22.feedback", "Less likely than a heart attack."),
        ("o31.debrief", "It showed the STEMI."),
        ("o42.text", "ALL in a never-smoker"),
        ("s2.decision.prompt", "Which would you not want to miss?"),
    ],
)
def test_innocent_wording_passes(path, value):
    assert codes(edited(path, value)) == set()


def test_a_wrong_drug_of_the_right_class_is_found():
    game = edited("ox1.text", "Give bisoprolol")
    game.storyline.all_scenes()[3].options[1].text = "Give atenolol"
    assert codes(game) == {"overlapping-option"}


def test_check_exits_with_1_only_on_an_error(medgame, tmp_path):
    assert medgame("check", SAMPLE).returncode == 0
    shutil.copytree(SAMPLE, tmp_path / "game")
    file = tmp_path / "game" / "game.json"

    file.write_text(edited("o42.text", "None of the above").model_dump_json())
    result = medgame("check", file.parent)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "1 warning.")

    file.write_text(edited("game.storyline.title", "STEMI \x1b[2J").model_dump_json())
    result = medgame("check", file.parent, "--json")
    assert result.returncode == 1
    assert [(f["code"], f["path"]) for f in json.loads(result.stdout)] == [("spoiler", "storyline/title")]
    assert "\x1b" not in medgame("check", file.parent).stdout


@pytest.mark.parametrize(
    ("text", "source", "faults"),
    [
        ("Her spleen is enlarged.", "no tenderness, mild ascites, enlarged spleen", 0),
        ("There is tenderness.", "no tenderness, mild ascites, enlarged spleen", 1),
        ("I couldn't catch my breath.", "breathlessness for an hour", 0),
        ("No hirsutism (excess coarse hair).", "She had no hirsutism", 0),
        ("No bacteria. The urine cultures are negative.", "negative urine cultures", 0),
        ("The urine cultures are negative. The fundi are normal.", "negative urine cultures", 1),
    ],
)
def test_a_denial_is_told_from_a_way_of_speaking(text, source, faults):
    assert len(changed_denials(text, source)) == faults
