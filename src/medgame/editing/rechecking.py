"""Which findings an edit mended, and which it brought."""

from collections import Counter

from medgame.editing.parts import Parts, parts_of
from medgame.story.finding import Finding
from medgame.story.game import Game


def mended_and_new(
    before: Game, had: list[Finding], after: Game, has: list[Finding]
) -> tuple[list[Finding], list[Finding]]:
    """A fault is the same one if its line has only moved, or was reworded without mending it."""
    old = parts_of(before)
    earlier, later = _marked(had, old), _marked(has, parts_of(after, old))
    return _only_in(earlier, later), _only_in(later, earlier)


_Marked = list[tuple[tuple[str, str], Finding]]


def _marked(findings: list[Finding], parts: Parts) -> _Marked:
    keys = {part.path: key for key, part in parts.items()}
    return [((finding.code, keys.get(finding.path, finding.path)), finding) for finding in findings]


def _only_in(these: _Marked, those: _Marked) -> list[Finding]:
    extra = Counter(mark for mark, _ in these) - Counter(mark for mark, _ in those)
    worded = {(mark, finding.message) for mark, finding in those}
    # One code covers several faults of a decision, which only their words tell apart.
    by_words = ("invalid-decision", "invalid-detour", "commitment", "hindsight", "empty")
    return [
        finding
        for mark, finding in these
        if (extra[mark] or finding.code in by_words) and (mark, finding.message) not in worded
    ]
