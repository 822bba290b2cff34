"""CSV that is safe to open: text is never a formula, numbers stay numbers, and Excel reads the accents."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable

Cell = str | int | float | None
CONTENT_TYPE = "text/csv; charset=utf-8"
# Where the list separator is a semicolon, Excel starts a new cell after one, in spite of the quotes.
_CELL_START = re.compile(r"(?<=[;\t\r\n])")


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """The heading is the first row. None is an empty cell, and True and False are 1 and 0."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: Cell) -> Cell:
    if isinstance(value, str):
        return "".join(_defused(part) for part in _CELL_START.split(value.replace("\0", "")))
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return None if value is None else int(value)


def _defused(text: str) -> str:
    """Spreadsheets pass over spaces and quotes before a formula, and some accept full-width signs."""
    visible = (c for c in text if c != '"' and unicodedata.category(c)[0] not in "ZC")
    return f"'{text}" if unicodedata.normalize("NFKC", next(visible, "")) in ("=", "+", "-", "@") else text
