"""A game's findings as a to-do list: what the checks find and what is stored, less what was dismissed."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from medgame.checks import check_game, check_playable
from medgame.checks.files import check_files
from medgame.editing.parts import Parts, parts_of, under
from medgame.story.finding import Finding, worst_first
from medgame.story.game import Game
from medgame.web.library.models import Entry
from medgame.web.review.models import Dismissal

# A finding about one of these is about its own fields, not all that it holds.
_BROAD = ("chart", "storyline", "act")


@dataclass(frozen=True)
class Item:
    finding: Finding
    key: str
    """It changes with the text that the finding is about, but not when that text moves within its scene."""
    stored: bool
    """Raised while the game was made, so no check can tell that it has been mended."""
    must_mend: bool
    """The game cannot be played, scored or exported with it."""
    dismissal: Dismissal | None


def items_of(entry: Entry, game: Game) -> list[Item]:
    """Worst first, dismissed or not."""
    missing = [finding for finding in check_files(game, entry.folder) if finding.severity == "error"]
    fatal = {_same(finding) for finding in [*check_playable(game.case, game.chart, game.storyline), *missing]}
    stored = set(map(_same, game.findings))
    dismissals = {dismissal.key: dismissal for dismissal in entry.dismissals.select_related("author")}
    subjects, items = _Subjects(game), dict[str, Item]()
    for finding in worst_first([*missing, *check_game(game)]):
        # A blocked task is only the consequence of one that failed.
        if finding.code != "task-blocked":
            key, must_mend = subjects.key(finding), _same(finding) in fatal
            dismissal = None if must_mend else dismissals.get(key)
            items.setdefault(key, Item(finding, key, _same(finding) in stored, must_mend, dismissal))
    return list(items.values())


def open_findings(entry: Entry, game: Game) -> list[Finding]:
    return [item.finding for item in items_of(entry, game) if not item.dismissal]


def nearest(parts: dict[str, Any], path: str) -> str:
    """The path itself or that of what holds it, since a finding may name a field. Empty if there is none."""
    while path and path not in parts:
        path = path.rpartition("/")[0]
    return path


def _same(finding: Finding) -> tuple[str, ...]:
    return finding.code, finding.severity, finding.path, finding.message


class _Subjects:
    def __init__(self, game: Game) -> None:
        self._parts: Parts = parts_of(game)
        self._keys = {part.path: key for key, part in self._parts.items()}
        self._facts = {f.id: [f.text, f.start, f.end] for f in game.chart.facts}
        self._digests = {"": ""}

    def key(self, finding: Finding) -> str:
        # One cause fails many tasks alike, and they make one item.
        place = [] if finding.path.startswith("tasks/") else finding.path.split("/")[:2]
        path = nearest(self._keys, finding.path)
        if path not in self._digests:
            self._digests[path] = _digest(self._content(self._keys[path]))
        return _digest([finding.code, finding.severity, finding.message, place, self._digests[path]])

    def _content(self, key: str) -> list[Any]:
        keys = [key] if self._parts[key].kind in _BROAD else under(self._parts, key)
        fields = [self._parts[inner].fields for inner in keys]
        cited = [self._facts.get(fact) for own in fields for fact in own.get("facts", [])]
        # Without empty fields, so that one added to the format does not undo every dismissal.
        return [[{name: value for name, value in own.items() if value} for own in fields], cited]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
