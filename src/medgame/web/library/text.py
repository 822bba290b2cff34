"""Text on its way into a column."""

import unicodedata


def storable(text: str) -> str:
    """PostgreSQL cannot hold a NUL character, which a game file or a model's reply can."""
    return text.replace("\0", "\ufffd")


def folded(text: str) -> str:
    """Without case or accents, since SQLite ignores neither beyond ASCII."""
    letters = unicodedata.normalize("NFKD", storable(text).replace("’", "'")).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
