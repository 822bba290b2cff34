"""Reading rating sheets as people save them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from medgame.bench.agreement.key import Item, Key
from medgame.bench.agreement.sheets import HEADER
from medgame.bench.judging.rubrics import HIGHEST, LOWEST, indicators
from medgame.bench.stored import BenchError
from medgame.errors import CaseError
from medgame.readers import limits
from medgame.readers.columns import Record, column_name
from medgame.readers.formats import csv, xlsx
from medgame.readers.sniff import format_of

MOST_BYTES = 20 * limits.MB
_FAULTS_SHOWN = 10
_NEEDED = ("id", "indicator", "score")
_SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
_NO_SCORE = ("", "-", "–", "—", "na", "n/a", "n.a.", "nan", "#n/a")
_SCORE = re.compile(rf"(\d{{1,2}}(?:[.,]\d{{1,2}}0*)?)(?: ?/ ?{HIGHEST})?", re.ASCII)


@dataclass(frozen=True)
class Rating:
    item: Item
    indicator: str
    score: float | None
    place: str


@dataclass
class Ratings:
    found: dict[tuple[str, str, str], Rating] = field(default_factory=dict)
    """By rater, content and indicator."""

    def add(self, rating: Rating) -> None:
        """A blank copy of a sheet takes nothing from a filled one."""
        slot = (rating.item.rater, rating.item.content, rating.indicator)
        earlier = self.found.get(slot)
        if earlier is None or earlier.score is None:
            self.found[slot] = rating
        elif rating.score not in (None, earlier.score):
            raise BenchError(
                f"It gives {rating.indicator} {rating.score:g}, and {earlier.place} gives it "
                f"{earlier.score:g}. Keep one. Each rater needs a sheet of their own, from --rater."
            )


def read_ratings(paths: Iterable[Path], key: Key) -> list[Rating]:
    """Every row of every sheet, blank ones too. Faults are collected, so that they are mended in one go."""
    ratings, faults = Ratings(), []
    for file in _files(paths):
        for record in _records(file):
            place = f"{file}, {record.place[0].lower()}{record.place[1:]}"
            try:
                if rating := _rating(record, key, place):
                    ratings.add(rating)
            except BenchError as error:
                faults.append(f"{place}: {error}")
            if len(faults) > _FAULTS_SHOWN:
                raise BenchError("\n".join([*faults[:-1], "There are more faults after these."]))
    if faults:
        raise BenchError("\n".join(faults))
    return list(ratings.found.values())


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_file():
            yield path
            continue
        # Office and macOS leave hidden companions beside a file.
        inside = [file for file in sorted(path.rglob("[!.~]*")) if file.suffix.lower() in _SHEET_ENDINGS]
        if not inside:
            raise BenchError(f"There is no CSV or XLSX sheet at {path}.")
        yield from inside


def _records(file: Path) -> Iterator[Record]:
    """The rows of each table that has the sheet's columns. A workbook's other sheets are passed over."""
    if file.stat().st_size > MOST_BYTES:
        raise BenchError(f"{file} is over the limit of {MOST_BYTES // limits.MB} MB for a rating sheet.")
    if file.suffix.lower() in (".ods", ".numbers"):
        raise BenchError(f"Cannot read {file}. Export it as CSV or XLSX, and move the original away.")
    found = False
    try:
        reader = xlsx if format_of(file, file.suffix.lower()) == "xlsx" else csv
        for table in reader.read(file):
            records = list(table)
            filled = {name for record in records for name, cell in record.fields.items() if cell.strip()}
            if {"id", "indicator"} <= filled:
                found, scores = True, _score_column(filled)
                yield from (
                    replace(r, fields=r.fields | {"score": r.fields.get(scores, "")}) for r in records
                )
    except CaseError as error:
        raise BenchError(f"Cannot read {file}. {error}") from error
    if not found:
        raise BenchError(
            f"{file} is not a rating sheet: it needs rows under the headings ID, Indicator, Score."
        )


def _score_column(filled: set[str]) -> str:
    """Of the columns that hold anything. A heading may have grown, as in "Score (1-10)"."""
    named = sorted(name for name in filled if "score" in name.split("_"))
    others = sorted(filled.difference(map(column_name, HEADER)))
    if len(named) > 1 or (others and not named):
        raise CaseError(f'Head one column "Score". It could be: {", ".join(named or others)}.')
    return named[0] if named else "score"


def _rating(record: Record, key: Key, place: str) -> Rating | None:
    if record.fault:
        raise BenchError(f"{record.fault} A score with a decimal comma needs quotes too.")
    code, indicator, score = (normalize("NFKC", record.fields.get(name, "")).strip() for name in _NEEDED)
    item = key.items.get(code.upper().rstrip("."))
    if item is None and not indicator and (code or not _SCORE.fullmatch(score)):
        return None  # A remark, a total or a second row of headings.
    if item is None:
        raise BenchError(f"The ID {code[:40]!r} is not in the key. Is it mistyped, or for other games?")
    if not score and _SCORE.fullmatch(record.fields.get("reasons", "").strip()):
        raise BenchError("The score seems to be under Reasons. Move it to the Score column.")
    return Rating(item, _indicator(indicator, item), _score(score), place)


def _indicator(text: str, item: Item) -> str:
    for indicator in indicators(item.track):
        if text.upper() == indicator.code or column_name(text) == column_name(indicator.name):
            return indicator.code
    codes = ", ".join(indicator.code for indicator in indicators(item.track))
    raise BenchError(f"{text[:40]!r} is not one of this item's indicators: {codes}.")


def _score(text: str) -> float | None:
    if text.lower() in _NO_SCORE:
        return None
    match = _SCORE.fullmatch(text)
    if not match or not LOWEST <= (score := float(match[1].replace(",", "."))) <= HIGHEST:
        raise BenchError(
            f"The score {text[:40]!r} is not a number from {LOWEST} to {HIGHEST}. Mend or clear it."
        )
    return score
