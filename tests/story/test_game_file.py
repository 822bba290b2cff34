import json
from pathlib import Path

import jsonschema
import pytest
from support.samples import SAMPLE, sample

from medgame import check_game, load_game
from medgame.story.game import Game, standing_sign_off

STORED = json.loads((SAMPLE / "game.json").read_text("utf-8"))
SIGN_OFF = json.loads((SAMPLE / "sign-off.json").read_text("utf-8"))
SCHEMA = Path(__file__).parents[2] / "docs" / "game.schema.json"


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_format_1_opens_whole():
    assert holds(sample().model_dump(mode="json"), STORED)


def test_the_published_schema_is_current_and_accepts_a_game(medgame):
    published = json.loads(SCHEMA.read_text("utf-8"))
    assert json.loads(medgame("schema").stdout) == published, "Run: medgame schema > docs/game.schema.json"
    jsonschema.validate(STORED, published)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "no format number"),
        (json.dumps(STORED).replace("Arrival", "\\ud800"), "not valid JSON"),
        (json.dumps(STORED).replace("55.0", "Infinity"), "age_years"),
        (json.dumps(STORED | {"format": 2}), "Upgrade"),
        (json.dumps(STORED | {"chrat": {}}), "chrat"),
        (
            json.dumps(STORED | {"assets": {"t": {"file": "../x.svg", "media_type": "", "made_by": ""}}}),
            "assets/t/file",
        ),
    ],
    ids=["cut", "nested", "other", "half a character", "infinite", "newer", "misspelt", "outside"],
)
def test_a_broken_file_is_named(medgame, tmp_path, content, cause):
    (tmp_path / "game.json").write_text(content)
    result = medgame("check", tmp_path)
    assert result.returncode == 1
    assert cause in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_opens(medgame, tmp_path, encoding):
    (tmp_path / "game.json").write_text(json.dumps(STORED), encoding)
    assert medgame("check", tmp_path).returncode == 0


def test_a_console_that_lacks_a_character_still_shows_the_findings(medgame, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(STORED).replace("Arrival", "STEMI \\u2265"))
    assert "STEMI ?" in medgame("check", tmp_path, env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_a_sign_off_of_format_1_still_stands():
    """A change to the digest would turn every signed game into a draft."""
    assert standing_sign_off(Game.model_validate(STORED | {"sign_off": SIGN_OFF})).name == "Dr A"


@pytest.mark.parametrize(
    ("old", "new"), [("Arrival", "Departure"), ('"grade": "poor"', '"grade": "acceptable"'), ("55.0", "56.0")]
)
def test_a_sign_off_lapses_with_an_edit_by_hand(medgame, tmp_path, old, new):
    (tmp_path / "game.json").write_text(json.dumps(STORED | {"sign_off": SIGN_OFF}).replace(old, new, 1))
    assert "sign-off-lapsed" in [finding.code for finding in check_game(load_game(tmp_path))]
    if old == "Arrival":
        assert "after Dr A signed it off" in medgame("check", tmp_path).stdout
        assert "since it was edited" in medgame("export", tmp_path, "-o", tmp_path / "out.html").stdout
        assert '"signed_off_by":null' in (tmp_path / "out.html").read_text("utf-8")
