"""A table of figures, for the terminal and for a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from medgame.reporting.estimate import Estimate, written
from medgame.reporting.spreadsheet import Cell, csv_bytes
from medgame.story.game_file import replace_file

Row = list[str | int | Estimate | None]


@dataclass(frozen=True)
class Table:
    name: str
    """Of its file."""
    title: str
    columns: dict[str, str]
    """Each heading, with the format of its estimates, or "" if it holds text or counts."""
    rows: list[Row] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [list(self.columns)]
        for row in self.rows:
            cells = zip(row, self.columns.values(), strict=True)
            lines.append([_shown(cell, style) for cell, style in cells])
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([self.title, *padded])

    def save(self, folder: Path) -> Path:
        heading = [
            heading + part
            for heading, style in self.columns.items()
            for part in (("", " low", " high") if style else ("",))
        ]
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / f"{self.name}.csv"
        replace_file(file, csv_bytes([heading, *map(self._cells, self.rows)]))
        return file

    def _cells(self, row: Row) -> Iterator[Cell]:
        for cell, style in zip(row, self.columns.values(), strict=True):
            if isinstance(cell, Estimate):
                yield from (None if x is None else round(x, 4) for x in (cell.value, cell.low, cell.high))
            else:
                yield from [cell] * (3 if style else 1)


def _shown(cell: str | int | Estimate | None, style: str) -> str:
    if cell is None or isinstance(cell, Estimate):
        return written(cell, style)
    # A name comes from a file, whose text must not steer the terminal.
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(cell))
