"""A game from someone else, as a zip of its folder or a bare `game.json`. Nothing in it is trusted.

No entry is unpacked by its own name. Only the files that the game lists are read, and never `index.html` or
an SVG: the page is written again from the game, and the illustrator draws again from the plan.
"""

import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from medgame.errors import GameError
from medgame.export.figure import clean_figure
from medgame.media.store import SUFFIXES
from medgame.readers.limits import CASE_CHARACTERS, MB
from medgame.story.game import Game
from medgame.story.game_file import GAME_FILE, parse_game, replace_file
from medgame.story.plan import Asset, Medium, medium_of

MOST_ENTRIES = 5_000
MOST_GAME_BYTES = 5 * MB
MOST_FILE_BYTES = 100 * MB
MOST_BYTES = 500 * MB
_LONGEST_NAME = 120
_SVG = "image/svg+xml"
_KINDS: dict[str, tuple[Medium, bytes]] = {
    "image/png": ("images", rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": ("images", rb"\xff\xd8\xff"),
    "image/webp": ("images", rb"RIFF....WEBP"),
    "audio/mpeg": ("speech", rb"ID3|\xff[\xe0-\xff]"),
    "video/mp4": ("video", rb"....ftyp"),
}

Read = Callable[[str, int], bytes | None]
"""A file of the game's folder, given the most bytes that it may have. None if it is not there."""


def receive_game(upload: Path, name: str, folder: Path) -> Game:
    """Write the assets that can be kept to `folder`, and return the game as a draft that lists only those."""
    with _opened(upload, name) as read:
        game = parse_game(read(GAME_FILE, MOST_GAME_BYTES) or b"", name)
        _require_modest(game, name)
        (folder / "assets").mkdir(parents=True, exist_ok=True)
        game.assets = _keep_assets(game, read, folder)
        _keep_figures(game, read, folder)
    game.sign_off = None
    return game


@contextmanager
def _opened(upload: Path, name: str) -> Iterator[Read]:
    with upload.open("rb") as stream:
        start = stream.read(MOST_GAME_BYTES + 1)
    if start.lstrip().startswith(b"<"):
        raise GameError(f"{name} is a web page. Upload the zip of the game's folder, or its {GAME_FILE}.")
    if not start.startswith(b"PK"):
        if len(start) > MOST_GAME_BYTES:
            raise GameError(f"{name} is over the limit of {MOST_GAME_BYTES // MB} MB for a {GAME_FILE}.")
        yield lambda file, _most: start if file == GAME_FILE else None
        return
    _require_few_entries(upload, name)
    try:
        with zipfile.ZipFile(upload) as archive:
            yield _Archive(archive, name).read
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise GameError(f"{name} is damaged or cut short. Zip the game's folder again.") from error


def _require_few_entries(upload: Path, name: str) -> None:
    """Counted by their signature, since opening an archive loads its whole directory."""
    with upload.open("rb") as stream:
        entries = sum(block.count(b"PK\x01\x02") for block in iter(lambda: stream.read(MB), b""))
    if entries > MOST_ENTRIES:
        raise GameError(f"{name} is over the limit of {MOST_ENTRIES:,} files. Zip only the game's folder.")


class _Archive:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise GameError(f"{name} unzips to more than the limit of {MOST_BYTES // MB} MB.")
        self._entries = {self._path(entry): entry for entry in archive.infolist()}
        roots = [path.parent for path in self._entries if path.name == GAME_FILE]
        if not roots and PurePosixPath("imsmanifest.xml") in self._entries:
            raise GameError(f"{name} is a SCORM package. Upload the zip of the game's folder instead.")
        if len(roots) != 1:
            raise GameError(f"{name} holds {len(roots) or 'no'} games. Zip one folder with its {GAME_FILE}.")
        self._root = roots[0]

    def read(self, file: str, most: int) -> bytes | None:
        if not (entry := self._entries.get(self._root / file)):
            return None
        if entry.file_size > most:
            raise GameError(f"{file} in {self._name} is over the limit of {most // MB} MB.")
        with self._archive.open(entry) as stream:
            # Asked for no size, zipfile inflates far past the one that the entry declares.
            return stream.read(entry.file_size)

    def _path(self, entry: zipfile.ZipInfo) -> PurePosixPath:
        # Windows PowerShell writes backslashes.
        path = PurePosixPath(entry.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", entry.filename):
            raise GameError(f"{self._name} holds a path that leads out of the game's folder.")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise GameError(f"{self._name} holds a link. Replace it with a copy of the file.")
        if entry.flag_bits & 1:
            raise GameError(f"{self._name} is protected by a password. Zip the folder without one.")
        # The other methods cannot be inflated a little at a time.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise GameError(f"{self._name} uses an unusual compression. Zip it with the standard method.")
        if entry.header_offset < 0:
            raise zipfile.BadZipFile
        return path


def _require_modest(game: Game, name: str) -> None:
    """The checks read a passage for each citation of it, so a small file could ask for hours of work."""
    facts, scenes = game.chart.facts, game.storyline.all_scenes()
    lines = [line for scene in scenes for line in scene.lines + scene.outcome]
    lines += [option.reply for scene in scenes for option in scene.options if option.reply]
    lengths = {fact.id: len(game.case.text[fact.start : fact.end]) for fact in facts}
    cited = sum(lengths.values()) + sum(lengths.get(fact, 0) for line in lines for fact in line.facts)
    diagnoses = [game.chart.diagnosis, *game.chart.working_diagnoses]
    sizes = {
        "characters in its report": (len(game.case.text), CASE_CHARACTERS),
        "facts": (len(facts), 3_000),
        "scenes": (len(scenes), 300),
        "lines": (len(lines), 5_000),
        "options": (sum(len(scene.options) for scene in scenes), 5_000),
        "options in one decision": (max((len(scene.options) for scene in scenes), default=0), 500),
        "names of diagnoses": (sum(len(diagnosis.names) for diagnosis in diagnoses), 500),
        "characters of cited passages": (cited, 20 * CASE_CHARACTERS),
        "media tasks": (len(game.plan.tasks), 3_000),
        "figures": (sum(len(fact.figures) for fact in facts), 50),
    }
    for what, (size, most) in sizes.items():
        if size > most:
            raise GameError(f"{name} has {size:,} {what}, and the limit is {most:,}.")


def _keep_assets(game: Game, read: Read, folder: Path) -> dict[str, Asset]:
    kept, present = {}, dict[str, bool]()
    for task in game.plan.tasks:
        asset = game.assets.get(task.id)
        if not asset or asset.media_type == _SVG:
            continue
        medium, signature = _KINDS.get(asset.media_type, (None, b""))
        named = medium and asset.file.endswith(f".{SUFFIXES[asset.media_type]}")
        if medium != medium_of(task) or not named or len(asset.file) > _LONGEST_NAME:
            raise GameError(f"{asset.file[:_LONGEST_NAME]} is not a kind of file that its task can make.")
        if asset.file not in present:
            content = read(asset.file, MOST_FILE_BYTES)
            present[asset.file] = content is not None
            if content is not None:
                if not re.match(signature, content, re.DOTALL):
                    raise GameError(f"{asset.file} is not really of the type {asset.media_type}.")
                replace_file(folder / asset.file, content)
        if present[asset.file]:
            kept[task.id] = asset
    return kept


def _keep_figures(game: Game, read: Read, folder: Path) -> None:
    """A figure that did not come with the game stays listed, so that the checks report it."""
    for figure in (figure for fact in game.chart.facts for figure in fact.figures):
        if len(figure.file) > _LONGEST_NAME or not figure.file.endswith((".png", ".jpg", ".jpeg", ".webp")):
            raise GameError(f"The figure {figure.file[:_LONGEST_NAME]} is not a PNG, JPEG or WebP file.")
        if (picture := read(figure.file, MOST_FILE_BYTES)) is not None:
            figure.file, content = clean_figure(picture, figure.file)
            replace_file(folder / figure.file, content)
