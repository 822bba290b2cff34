"""Telling which line of an edited scene is which line of the scene as it was."""

from collections import defaultdict, deque
from collections.abc import Callable
from hashlib import sha256
from itertools import pairwise
from typing import Any

from rapidfuzz import fuzz, process

Fields = dict[str, Any]
_Place = tuple[str, int]
_ALIKE = 60


def line_keys(
    scene: str, earlier: dict[str, dict[str, Fields]], now: dict[str, list[Fields]]
) -> dict[_Place, str]:
    """The key of each line, by its list and its place. `earlier` holds each list's lines by key."""
    free = {key: (slot, line) for slot, lines in earlier.items() for key, line in lines.items()}
    left = {(slot, place): line for slot, lines in now.items() for place, line in enumerate(lines)}
    keys: dict[_Place, str] = {}

    def pair(place: _Place, key: str) -> None:
        keys[place] = key
        del left[place], free[key]

    def pair_equal(mark: Callable[[str, Fields], str]) -> None:
        waiting: dict[str, deque[str]] = defaultdict(deque)
        for key, (slot, line) in free.items():
            waiting[mark(slot, line)].append(key)
        for place, line in list(left.items()):
            if same := waiting[mark(place[0], line)]:
                pair(place, same.popleft())

    pair_equal(lambda slot, line: f"{slot} {line}")
    pair_equal(lambda _slot, line: line["text"])
    for place, key in _most_alike(left, {key: line["text"] for key, (_, line) in free.items()}):
        if place in left and key in free:
            pair(place, key)
    # A line that was written afresh stands where the old one stood.
    following = {slot: dict(pairwise([None, *lines])) for slot, lines in earlier.items()}
    for slot, number in list(left):
        if (old := following[slot].get(keys.get((slot, number - 1), "") if number else None)) in free:
            pair((slot, number), old)
    return keys | _fresh_keys(scene, left, {key for lines in earlier.values() for key in lines})


def _most_alike(lines: dict[_Place, Fields], texts: dict[str, str]) -> list[tuple[_Place, str]]:
    scored = [
        (-score, place, key)
        for place, line in lines.items()
        for _, score, key in process.extract(line["text"], texts, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    ]
    return [(place, key) for _, place, key in sorted(scored)]


def _fresh_keys(scene: str, lines: dict[_Place, Fields], taken: set[str]) -> dict[_Place, str]:
    """From the words, so that a form which is sent twice adds its line once."""
    keys = {}
    for place, line in lines.items():
        key = f"{scene}/{sha256(line['text'].encode()).hexdigest()[:12]}"
        while key in taken:
            key += "'"
        taken.add(key)
        keys[place] = key
    return keys
