"""Changing a game, comparing two, and merging edits made at once. Pure functions on a `Game`. Private."""

from medgame.editing.difference import Change, difference
from medgame.editing.names import Names

__all__ = ["Change", "Names", "difference"]
