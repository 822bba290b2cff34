"""A game from someone else."""

import io
import json
import stat
import struct
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin
from support.samples import SAMPLE, sample

from medgame import MedGameError
from medgame.export.archive import game_archive, zipped
from medgame.export.receiving import MOST_ENTRIES, receive_game
from medgame.story.game import signed
from medgame.story.game_file import dump_game

STORED = (SAMPLE / "game.json").read_bytes()
SCRIPTED = (
    b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script><image href="secret.png"/></svg>'
)


def png(comment=""):
    notes, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Patient", comment)
    Image.new("RGB", (4, 4)).save(buffer, "PNG", pnginfo=notes)
    return buffer.getvalue()


def changed(change):
    game = json.loads(STORED)
    change(game)
    return json.dumps(game).encode()


def with_asset(file, media_type, content):
    plan = {"tasks": [{"id": "t", "tool": "location_gen", "room": "ward"}]}
    assets = {"t": {"file": file, "media_type": media_type, "made_by": "openai:painter"}}
    return zipped({"game.json": changed(lambda game: game.update(plan=plan, assets=assets)), file: content})


def with_figure(file, content):
    figures = [{"file": file, "alt": "A trace"}]
    return zipped(
        {"game.json": changed(lambda g: g["chart"]["facts"][0].update(figures=figures)), file: content}
    )


def with_entry(name, content=b"x", **attributes):
    package = io.BytesIO(zipped({"game.json": STORED} if name != "game.json" else {}))
    with zipfile.ZipFile(package, "a") as archive:
        entry = zipfile.ZipInfo(name)
        for attribute, value in attributes.items():
            setattr(entry, attribute, value)
        archive.writestr(entry, content)
    return package.getvalue()


def declaring(package, size):
    """The package, with its first entry claiming this size."""
    at = package.index(b"PK\x01\x02") + 24
    return package[:at] + struct.pack("<I", size) + package[at + 4 :]


def receive(content, tmp_path):
    (tmp_path / "upload").write_bytes(content)
    return receive_game(tmp_path / "upload", "their.zip", tmp_path / "game")


def kept(tmp_path):
    return sorted(file.name for file in (tmp_path / "game").rglob("*") if file.is_file())


@pytest.mark.parametrize(
    "content",
    [
        STORED,
        STORED.decode().encode("utf-16"),
        zipped({"game.json": STORED, "index.html": b"<script>alert(1)</script>", "notes.txt": b"x"}),
        zipped({"my game/game.json": STORED, "__MACOSX/my game/._game.json": b"\0"}),
        zipped({"my game\\game.json": STORED}),
    ],
    ids=["bare", "notepad", "flat", "finder", "powershell"],
)
def test_it_opens_however_it_was_packed_and_keeps_no_stray_file(tmp_path, content):
    assert (receive(content, tmp_path), kept(tmp_path)) == (sample(), [])


def test_a_sign_off_from_elsewhere_does_not_count(tmp_path):
    assert receive(dump_game(signed(sample(), "Dr A", "2026-01-01T00:00:00Z")), tmp_path).sign_off is None


def test_a_hosted_picture_is_kept_and_no_svg_is(tmp_path):
    assert receive(with_asset("assets/a.svg", "image/svg+xml", SCRIPTED), tmp_path).assets == {}
    assert kept(tmp_path) == []
    game = receive(with_asset("assets/a.png", "image/png", png()), tmp_path)
    assert (game.assets["t"].made_by, kept(tmp_path)) == ("openai:painter", ["a.png"])


def test_a_figure_loses_its_name_and_metadata_and_goes_out_again(tmp_path):
    game = receive(with_figure("assets/Jane-Roe.png", png("Jane Roe")), tmp_path)
    with zipfile.ZipFile(io.BytesIO(game_archive(game, tmp_path / "game"))) as archive:
        figure = game.chart.facts[0].figures[0].file
        assert archive.namelist() == ["game.json", "index.html", figure]
        assert not any(b"Roe" in name.encode() + archive.read(name) for name in ("game.json", figure))


_LINK = (stat.S_IFLNK | 0o777) << 16
_BOMB = with_entry("game.json", b" " * 6_000_000, compress_type=zipfile.ZIP_DEFLATED)
REFUSED = {
    "parent": (with_entry("../outside.txt"), "leads out"),
    "absolute": (with_entry("/outside.txt"), "leads out"),
    "drive": (with_entry("C:\\outside.txt"), "leads out"),
    "link": (with_entry("assets/a.png", b"../../secret", external_attr=_LINK), "a link"),
    "bzip2": (with_entry("a", compress_type=zipfile.ZIP_BZIP2), "unusual compression"),
    "bomb": (_BOMB, "over the limit of 5 MB"),
    "bomb that lies": (declaring(_BOMB, 100), "damaged"),
    "huge": (declaring(_BOMB, 4_000_000_000), "unzips to more"),
    "many": (zipped({str(n): b"" for n in range(MOST_ENTRIES + 1)}), "5,000 files"),
    "two games": (zipped({"a/game.json": STORED, "b/game.json": STORED}), "holds 2 games"),
    "scorm": (zipped({"imsmanifest.xml": b"<manifest/>"}), "SCORM"),
    "page": (b"<!doctype html>", "web page"),
    "cut": (zipped({"game.json": STORED})[:-30], "damaged"),
    "page as asset": (with_asset("assets/a.html", "text/html", b"<p>"), "not a kind of file"),
    "svg named": (with_asset("assets/a.svg", "image/png", png()), "not a kind of file"),
    "svg disguised": (with_asset("assets/a.png", "image/png", SCRIPTED), "not really"),
    "wrong medium": (with_asset("assets/a.mp3", "audio/mpeg", b"ID3"), "not a kind of file"),
    "svg figure": (with_figure("assets/a.svg", SCRIPTED), "not a PNG"),
    "false figure": (with_figure("assets/a.png", SCRIPTED), "not a whole PNG"),
    "long report": (changed(lambda game: game["case"].update(text="a" * 100_001)), "limit is 100,000"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_upload_is_refused_by_name(tmp_path, fault):
    content, cause = REFUSED[fault]
    with pytest.raises(MedGameError, match=cause) as refusal:
        receive(content, tmp_path)
    assert str(tmp_path) not in str(refusal.value)
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == ["upload"]


_WHOLE = with_asset("assets/a.png", "image/png", png())


@given(st.lists(st.tuples(st.integers(-260, 60), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_zip_with_damaged_headers_opens_whole_or_is_refused(tmp_path_factory, damage):
    content = bytearray(_WHOLE)
    for place, byte in damage:
        content[place] = byte
    with suppress(MedGameError):
        assert receive(bytes(content), tmp_path_factory.mktemp("zip")).storyline == sample().storyline
