"""A table's cases in a seeded order, read only as far as they are wanted."""

import hashlib
import json
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path

from medgame.bench.cases import article_of
from medgame.errors import CaseError
from medgame.readers import BadCase
from medgame.readers.columns import ID_NAMES, Record
from medgame.readers.rows import cases_of_rows
from medgame.readers.sniff import format_of
from medgame.story.case import Case

_UNUSED_COLUMNS = ("relevant_articles", "similar_patients", "file_path")


def rank(seed: int, name: str) -> bytes:
    """An order that depends on neither the file's order nor Python's version."""
    return hashlib.sha256(f"{seed} {name}".encode(errors="surrogatepass")).digest()[:8]


def shuffled_cases(file: Path, seed: int) -> Generator[Case | BadCase, None, None]:
    """Yield the cases with each article's together. Making a case of a row is slow, so rows wait on disk."""
    if not file.is_file():
        raise CaseError(f"There is no file at {file}.")
    with closing(sqlite3.connect("")) as rows:
        rows.execute("CREATE TABLE rows (article BLOB, patient BLOB, record TEXT)")
        try:
            rows.executemany("INSERT INTO rows VALUES (?, ?, ?)", (_row(r, seed) for r in _records(file)))
            rows.execute("CREATE INDEX ranks ON rows (article, patient)")
            ordered = rows.execute("SELECT record FROM rows ORDER BY article, patient")
            yield from cases_of_rows([(Record(*json.loads(record)) for (record,) in ordered)], "case")
        except CaseError as error:
            raise CaseError(f"Cannot read {file}. {error}") from error
        except sqlite3.OperationalError as error:
            raise CaseError(
                f"Cannot keep a temporary copy of {file}: {error}. Set TMPDIR to a folder with room for it."
            ) from error


def _records(file: Path) -> Iterator[Record]:
    format = format_of(file, file.suffix.lower())
    if format not in ("csv", "json"):
        raise CaseError("It is not a table of cases. Give PMC-Patients, or the like, as CSV or JSON.")
    for table in import_module(f"medgame.readers.formats.{format}").read(file):
        yield from table


def _row(record: Record, seed: int) -> tuple[bytes, bytes, str]:
    fields = {name: value for name, value in record.fields.items() if name not in _UNUSED_COLUMNS}
    id = next((id for name in ID_NAMES if (id := fields.get(name, "").strip())), "")
    if not id:
        # The same name whatever the seed.
        id = fields["id"] = f"case-{rank(0, ' '.join(fields.values())).hex()}"
    return rank(seed, article_of(id)), rank(seed, id), json.dumps([record.place, fields, record.fault])
