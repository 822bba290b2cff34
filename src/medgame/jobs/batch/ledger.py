"""What has become of each case in a batch's folder. The report is a copy of this."""

import sqlite3
from pathlib import Path

from medgame.jobs.batch.outcome import Outcome
from medgame.story.game_file import GAME_FILE

REPORT_FILE = "report.jsonl"

# Locked to one process, SQLite needs no shared memory, which a network folder does not give.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS cases (
    id TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,   -- A digest of the case and settings that gave this outcome.
    outcome TEXT NOT NULL,
    run INTEGER NOT NULL,
    position INTEGER NOT NULL,
    replacing INTEGER      -- While the game is being remade, the time of its file.
);
"""


class Ledger:
    """During a run the report grows by a line for each case met. `close` puts it in order."""

    def __init__(self, folder: Path, file: Path, sources: list[str]) -> None:
        self._folder, self._sources = folder, set(sources)
        self._database = sqlite3.connect(file, isolation_level=None)
        self._database.executescript(_SCHEMA)
        [(self._run,)] = self._database.execute("SELECT coalesce(max(run), 0) + 1 FROM cases")
        self._report = (folder / REPORT_FILE).open("wb", buffering=0)

    def standing(self, id: str) -> tuple[str, Outcome] | None:
        """Return an earlier outcome and its stamp, unless its game was deleted or half replaced since."""
        query = "SELECT stamp, outcome, replacing FROM cases WHERE id = ?"
        for stamp, line, replacing in self._database.execute(query, [id]).fetchall():
            outcome, written = Outcome.model_validate_json(line), self._written(id)
            if outcome.status != "made" or (written is not None and replacing in (None, written)):
                return stamp, outcome
        return None

    def begin(self, id: str) -> None:
        query = "UPDATE cases SET replacing = coalesce(replacing, ?) WHERE id = ?"
        self._database.execute(query, [self._written(id) or 0, id])

    def record(self, outcome: Outcome, stamp: str, position: int | None) -> None:
        """An outcome with no position is left over from an earlier run, and is not reported yet."""
        line = outcome.model_dump_json(exclude_none=True)
        run = self._run if position is not None else self._run - 1
        self._database.execute(
            "REPLACE INTO cases VALUES (?, ?, ?, ?, ?, NULL)", [outcome.id, stamp, line, run, position or 0]
        )
        if position is not None:
            self._report.write(f"{line}\n".encode())

    def close(self) -> None:
        self._report.close()
        draft = self._folder / f".{REPORT_FILE}.tmp"
        with draft.open("wb") as report:
            for run, line in self._database.execute("SELECT run, outcome FROM cases ORDER BY run, position"):
                if run == self._run or self._still_holds(Outcome.model_validate_json(line)):
                    report.write(f"{line}\n".encode())
        draft.replace(self._folder / REPORT_FILE)
        self._database.close()

    def _still_holds(self, outcome: Outcome) -> bool:
        """An earlier run's game keeps its line. A bad row that has since been mended or removed does not."""
        if outcome.status == "made":
            return self._written(outcome.id) is not None
        return outcome.file not in self._sources

    def _written(self, id: str) -> int | None:
        file = self._folder / id / GAME_FILE
        return file.stat().st_mtime_ns if file.is_file() else None
