"""Findings as the editor shows them, and the report of a save."""

from dataclasses import dataclass
from typing import Any

from medgame.editing import Names, difference
from medgame.editing.rechecking import mended_and_new
from medgame.story.finding import Finding
from medgame.story.game import Game
from medgame.web.access import UserRequest
from medgame.web.editor.links import url_of
from medgame.web.editor.saving import Saved
from medgame.web.library.models import Entry
from medgame.web.review.findings import open_findings

_SESSION_KEY = "editor-saved"


@dataclass(frozen=True)
class Shown:
    severity: str
    path: str
    place: str
    message: str
    url: str


def shown(entry: Entry, game: Game, findings: list[Finding]) -> list[Shown]:
    names = Names(game)
    return [
        Shown(f.severity, f.path, names.place(f.path), names.plain(f.message), url_of(entry, f.path))
        for f in findings
    ]


def within(findings: list[Shown], *paths: str) -> list[Shown]:
    """Those about one of these parts, or about something inside it."""
    return [found for found in findings if any(f"{found.path}/".startswith(f"{path}/") for path in paths)]


def remember(request: UserRequest, entry: Entry, saved: Saved) -> None:
    request.session[_SESSION_KEY] = [str(entry.id), saved.revision.number, saved.notes]


def report_of_save(request: UserRequest, entry: Entry) -> dict[str, Any] | None:
    """Told once, on the page that follows the save."""
    if request.session.get(_SESSION_KEY, [None])[0] != str(entry.id):
        return None
    _, number, notes = request.session.pop(_SESSION_KEY)
    before, after = (entry.revisions.get(number=each).game for each in (number - 1, number))
    has = open_findings(entry, after)
    mended, new = mended_and_new(before, open_findings(entry, before), after, has)
    return {
        "number": number,
        "notes": notes,
        "changes": difference(before, after),
        "mended": shown(entry, before, mended),
        "new": shown(entry, after, new),
        "errors": sum(finding.severity == "error" for finding in has),
    }
