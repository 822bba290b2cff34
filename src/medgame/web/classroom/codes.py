"""The code by which students join a class."""

import secrets
import unicodedata

LENGTH = 8
# Without the characters that look alike on a slide: 0 and O, and 1, I and L.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))


def as_stored(typed: str) -> str:
    """Forgives case, spaces, dashes, and the whole link in place of its code."""
    code = unicodedata.normalize("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, code)).upper()


def as_shown(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
