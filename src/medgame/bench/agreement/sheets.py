"""Writing a folder for each rater: the pages to read, and the sheet to fill in."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from medgame.bench.agreement import pages
from medgame.bench.agreement.key import Item, key_file, read_key
from medgame.bench.judging import rubrics
from medgame.bench.judging.exhibits import Exhibit, exhibits_of
from medgame.bench.judging.hearings import Choice
from medgame.bench.runs import TRACKS
from medgame.bench.stored import BenchError, write_record
from medgame.llm.message import digest
from medgame.reporting.spreadsheet import csv_bytes

# Reasons come before the score, as they do for the judge. With the score last, an unquoted 7,5 is one cell
# too many and is noticed.
HEADER = ("ID", "Indicator", "Name", "Reasons", "Score")
SHEET_FILE = "ratings.csv"
# No spreadsheet reads consonants as a number or a date, and they spell no word.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 7


def write_sheets(choice: Choice, raters: Sequence[str], output: Path) -> int:
    """Return the number of items on each sheet."""
    folders = _folders(raters, output)
    if key_file(choice.folder).resolve().is_relative_to(output.resolve()):
        raise BenchError(f"{output} would hold the key as well as the sheets. Give -o another folder.")
    alike: defaultdict[str, list[Exhibit]] = defaultdict(list)
    for exhibit in exhibits_of(choice.subjects()):
        alike[exhibit.content].append(exhibit)
    key = read_key(choice.folder)
    known = {item.rater.casefold(): item.rater for item in key.items.values()}
    sheets = {}
    for typed, folder in folders.items():
        rater = known.get(typed.casefold(), typed)
        coded = {_code(choice.seed, rater, content): exhibits for content, exhibits in alike.items()}
        key.items |= {code: _item(rater, exhibits) for code, exhibits in coded.items()}
        # A code is a seeded digest, so its order is a shuffle. Each track stays in one piece.
        order = sorted(coded, key=lambda code: (TRACKS.index(key.items[code].track), code))
        sheets[folder] = {code: coded[code][0] for code in order}
    write_record(key, key_file(choice.folder))
    for folder, items in sheets.items():
        _write(folder, items)
    return len(alike)


def _folders(raters: Sequence[str], output: Path) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for rater in map(str.strip, raters):
        folder = output / re.sub(r"\W+", "-", rater.casefold()).strip("-")[:60]
        if folder == output or folder in folders.values():
            raise BenchError(
                f"Each --rater needs a name of their own, in letters or digits. {rater!r} is not."
            )
        if folder.exists():
            raise BenchError(f"{folder} exists, and may hold ratings. Move it, or give -o another folder.")
        folders[rater] = folder
    return folders


def _code(seed: int, rater: str, content: str) -> str:
    """It differs between raters, so it tells whose sheet a row is from, whatever the file is called."""
    number, base = int(digest(str(seed), rater, content), 16), len(_LETTERS)
    return "".join(_LETTERS[number // base**place % base] for place in range(_CODE_LENGTH))


def _item(rater: str, exhibits: list[Exhibit]) -> Item:
    subject = exhibits[0].subject
    return Item(
        rater=rater,
        track=subject.track,
        case=subject.case,
        authors=sorted({exhibit.subject.author for exhibit in exhibits}),
        content=exhibits[0].content,
        rubric=rubrics.version(subject.track),
    )


def _write(folder: Path, items: dict[str, Exhibit]) -> None:
    (folder / pages.FOLDER).mkdir(parents=True)
    tracks = {code: exhibit.subject.track for code, exhibit in items.items()}
    for code, following in zip(items, [*list(items)[1:], None], strict=True):
        page = pages.item_page(code, items[code].game(), tracks[code], following)
        (folder / pages.FOLDER / f"{code}.html").write_text(page, "utf-8")
    (folder / "index.html").write_text(pages.index_page(tracks), "utf-8")
    rows = [
        (code, i.code, i.name, "", "") for code, track in tracks.items() for i in rubrics.indicators(track)
    ]
    (folder / SHEET_FILE).write_bytes(csv_bytes([HEADER, *rows]))
