"""The address that people type."""

from contextlib import suppress
from urllib.parse import urlsplit

from medgame.errors import MedGameError

_USUAL_PORTS = {"http": 80, "https": 443}


def public_url(typed: str | None) -> str:
    """As a browser would spell it in an Origin header."""
    if not typed:
        return ""
    with suppress(ValueError):
        url = urlsplit(typed.strip().lower())
        extra = url.path.strip("/") or url.query or url.username
        if url.scheme in _USUAL_PORTS and url.hostname and url.port != 0 and not extra:
            return f"{url.scheme}://{url.netloc.removesuffix(f':{_USUAL_PORTS[url.scheme]}')}"
    raise MedGameError(
        f"--url takes an address with no path, such as https://medgame.example.edu, not {typed!r}."
    )
