"""Joining two edits of one revision. Where they touch the same part, nothing is settled without a choice."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Literal

from medgame.editing.difference import Change, Side, changes
from medgame.editing.parts import LISTS, ROOT, Part, Parts, rebuilt, under
from medgame.editing.settling import Edit, settled
from medgame.story.game import Game

Whose = Literal["mine", "theirs"]
# Their fields stand alone. Those of any other part belong together, as an option's grade does to its text.
_LOOSE = ("storyline", "debrief", "script", "act", "scene")


@dataclass(frozen=True)
class Clash:
    """A part that both changed, with what each did to it."""

    id: str
    """It depends on their change, so a choice never overrules one that its maker has not seen."""
    place: str
    mine: list[Change]
    theirs: list[Change]


class Clashes(Exception):  # noqa: N818
    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__(f"Both edits change {clashes[0].place}.")
        self.clashes = clashes


def merge(base: Game, mine: Game, theirs: Game, choices: Mapping[str, str]) -> Edit:
    """Add my edit of `base` to theirs, whose pictures and findings it keeps.

    Raises `Clashes` unless `choices` says "mine" or "theirs" for the id of every clash.
    """
    merger = _Merger(base, mine, theirs, choices)
    parts = merger.merged()
    if any(choices.get(clash.id) not in ("mine", "theirs") for clash in merger.clashes):
        raise Clashes(merger.clashes)
    findings = [found for found in theirs.findings if found in mine.findings or found not in base.findings]
    findings += [found for found in mine.findings if found not in base.findings and found not in findings]
    return settled(theirs, rebuilt(parts, theirs).model_copy(update={"findings": findings}))


class _Merger:
    def __init__(self, base: Game, mine: Game, theirs: Game, choices: Mapping[str, str]) -> None:
        self._before = Side(base)
        self._sides = Side(mine, self._before), Side(theirs, self._before)
        self._changes = [changes(self._before, side) for side in self._sides]
        self._choices = choices
        self._base = self._before.parts
        self._mine, self._theirs = (deepcopy(side.parts) for side in self._sides)
        self.clashes: list[Clash] = []

    def merged(self) -> Parts:
        self._weigh_removals("mine", self._mine, self._theirs)
        self._weigh_removals("theirs", self._theirs, self._mine)
        either = self._mine | self._theirs
        kept = [key for key in either if key not in self._base or (key in self._mine and key in self._theirs)]
        parts = {key: replace(either[key], fields=self._fields(key), slots={}) for key in kept}
        members: dict[tuple[str, str], set[str]] = {}
        for key in kept:
            members.setdefault(self._within(key, parts), set()).add(key)
        for key, part in parts.items():
            for slot in either[key].slots:
                part.slots[slot] = self._order(key, slot, members.get((key, slot), set()))
        return parts

    def _clash(self, key: str, keys: set[str], *kinds: str) -> Whose:
        mine, theirs = ([c for c in made if c.key in keys and c.kind in kinds] for made in self._changes)
        name = sha256(repr((key, kinds, theirs)).encode()).hexdigest()[:16]
        side = next(side for side in (self._before, *self._sides) if key in side.parts)
        self.clashes.append(Clash(name, side.place(key), mine, theirs))
        return "theirs" if self._choices.get(name) == "theirs" else "mine"

    def _weigh_removals(self, remover: Whose, ours: Parts, other: Parts) -> None:
        """Removing a part clashes with any change to it or inside it. If the change wins, it is put back."""
        made = self._changes[remover == "mine"]
        for key in [key for key in self._base if key not in ours and self._base[key].within[0] in ours]:
            if key not in other:
                continue
            held = {*under(other, key), *under(self._base, key)}
            lost = {inner for inner in under(other, key) if inner not in ours or inner not in self._base}
            lost |= {inner for inner in under(other, key) if _newcomer(inner, self._base, other)}
            if not any(change.key in lost for change in made):
                continue
            if self._clash(key, held, "added", "removed", "changed", "moved") != remover:
                self._put_back(key, ours)

    def _put_back(self, key: str, parts: Parts) -> None:
        for inner in under(self._base, key):
            parts.setdefault(inner, deepcopy(self._base[inner]))
        holder, slot = self._base[key].within
        parts[holder].slots[slot] = _woven(parts[holder].slots[slot], self._base[holder].slots[slot], {key})

    def _both(self, key: str) -> tuple[Part | None, Part, Part]:
        mine = self._mine.get(key) or self._theirs[key]
        return self._base.get(key), mine, self._theirs.get(key, mine)

    def _fields(self, key: str) -> dict[str, Any]:
        base, mine, theirs = self._both(key)
        was = base.fields if base else {}
        if mine.fields in (was, theirs.fields):
            return theirs.fields
        if theirs.fields == was:
            return mine.fields
        own = {name: value for name, value in mine.fields.items() if value != was.get(name)}
        other = {name: value for name, value in theirs.fields.items() if value != was.get(name)}
        loose = mine.kind in _LOOSE
        if loose and all(own[name] == other[name] for name in own.keys() & other.keys()):
            return was | own | other
        winner = mine if self._clash(key, {key}, "added", "changed") == "mine" else theirs
        return was | own | other | (own if winner is mine else other) if loose else winner.fields

    def _within(self, key: str, parts: Parts) -> tuple[str, str]:
        base, mine, theirs = self._both(key)
        wishes = [theirs.within, mine.within]
        if mine.within != theirs.within and not (base and base.within == mine.within):
            both_moved = not base or base.within != theirs.within
            if not both_moved or self._clash(key, {key}, "moved", "added") == "mine":
                wishes.reverse()
        # A scene that was moved into a removed act stays where it was.
        return next((wish for wish in wishes if wish[0] in parts or key == ROOT), wishes[0])

    def _order(self, key: str, slot: str, members: set[str]) -> list[str]:
        if slot not in LISTS:
            return list(members)
        base, mine, theirs = (
            [inner for inner in parts[key].slots[slot] if inner in members] if key in parts else []
            for parts in (self._base, self._mine, self._theirs)
        )
        reordered = not _agree(mine, base)
        if reordered and not _agree(theirs, base) and not _agree(mine, theirs):
            reordered = self._clash(key, members, "moved") == "mine"
        return _woven(mine, theirs, members) if reordered else _woven(theirs, mine, members)


def _newcomer(key: str, base: Parts, parts: Parts) -> bool:
    return key in base and base[key].within != parts[key].within


def _agree(one: list[str], other: list[str]) -> bool:
    """Whether the parts that two lists share are in the same order."""
    shared = set(one) & set(other)
    return [key for key in one if key in shared] == [key for key in other if key in shared]


def _woven(first: list[str], second: list[str], wanted: set[str]) -> list[str]:
    """`first`, with each wanted part that only `second` has placed after the one that it follows there."""
    present = set(first)
    following: dict[str | None, list[str]] = {}
    last = None
    for key in second:
        if key in present:
            last = key
        elif key in wanted:
            following.setdefault(last, []).append(key)

    def keys() -> Iterator[str]:
        yield from following.get(None, [])
        for key in first:
            yield key
            yield from following.get(key, [])

    return list(keys())
