import io

import pytest
from PIL import Image
from support.pages import picture_file
from support.playing import saved
from support.samples import sample

from medgame import load_game
from medgame.errors import GameError
from medgame.export.figure import MAX_BYTES, read_figure
from medgame.story.game import signed, standing_sign_off

ORIENTATION, DESCRIPTION = 0x0112, 0x010E


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp"])
def test_a_figure_is_turned_upright_and_loses_its_name_and_metadata(tmp_path, suffix):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, DESCRIPTION: "Jo Bloggs"})
    file = picture_file(tmp_path / f"Bloggs.{suffix}", exif=exif, comment="Jo Bloggs")
    assert b"Bloggs" in file.read_bytes()
    name, content = read_figure(file)
    assert name.endswith(suffix)
    assert b"Bloggs" not in name.encode() + content
    assert Image.open(io.BytesIO(content)).size == (300, 600)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no file"),
        (lambda path: path.write_text("<svg/>"), "not a whole PNG"),
        (lambda path: path.write_bytes(picture_file(path).read_bytes()[:200]), "not a whole PNG"),
        (lambda path: path.write_bytes(bytes(MAX_BYTES + 1)), "20 MB"),
        (lambda path: Image.new("1", (9000, 9000)).save(path), "64 megapixels"),
    ],
)
def test_a_bad_picture_names_the_cause(tmp_path, make, cause):
    make(tmp_path / "figure.png")
    with pytest.raises(GameError, match=cause):
        read_figure(tmp_path / "figure.png")


@pytest.mark.parametrize(
    ("fact", "alt", "cause"),
    [
        ("ecg", "Leads", "f9  test: ECG"),
        ("f9", " ", "is empty"),
        ("f9", "A STEMI", "names the diagnosis"),
        ("f9", "caf\udce9", "not valid Unicode"),
    ],
)
def test_a_refusal_leaves_the_game_as_it_was(medgame, tmp_path, fact, alt, cause):
    folder = saved(sample(), tmp_path / "game")
    result = medgame("attach", folder, fact, picture_file(tmp_path / "a.png"), "--alt", alt)
    assert (result.returncode, cause in result.stderr) == (1, True)
    assert ([file.name for file in folder.iterdir()], load_game(folder)) == (["game.json"], sample())


def test_attaching_again_changes_the_words_and_a_sign_off_lapses(medgame, tmp_path):
    game = signed(sample(), "Dr A", "2026-01-01T00:00:00Z")
    folder, file = saved(game, tmp_path / "game"), picture_file(tmp_path / "a.png")
    assert "a draft again" in medgame("attach", folder, "f9", file, "--alt", "First").stdout
    medgame("attach", folder, "f9", file, "--alt", "Second")
    (figure,) = load_game(folder).chart.facts_by_id()["f9"].figures
    assert (figure.alt, (folder / figure.file).exists()) == ("Second", True)
    assert standing_sign_off(load_game(folder)) is None
