"""The difference between two texts, word by word."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

# A number is one word, so that 2.5 to 2.8 never reads as a change from 5 to 8.
_WORD = re.compile(r"\d+(?:[.,/]\d+)+|\w+(?:['’]\w+)*|\s+|.", re.DOTALL)


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def by_word(before: str, after: str) -> list[Piece]:
    return list(_pieces(_WORD.findall(before), _WORD.findall(after)))


def by_line(before: str, after: str) -> list[Piece]:
    """For a list or a fixed choice, where half an item means nothing."""
    old, new = ([f"{line}\n" for line in text.split("\n") if line] for text in (before, after))
    return list(_pieces(old, new))


def _pieces(old: list[str], new: list[str]) -> Iterator[Piece]:
    removed = added = ""
    for step in Indel.opcodes(old, new):
        was, now = "".join(old[step.src_start : step.src_end]), "".join(new[step.dest_start : step.dest_end])
        # Only a space or a comma between two changed words joins them into one changed phrase.
        if step.tag != "equal" or (was in (" ", ",", ", ") and (removed or added)):
            removed, added = removed + was, added + now
            continue
        yield from _swap(removed, added)
        yield Piece("same", was)
        removed = added = ""
    yield from _swap(removed, added)


def _swap(removed: str, added: str) -> Iterator[Piece]:
    if removed:
        yield Piece("removed", removed)
    if added:
        yield Piece("added", added)
