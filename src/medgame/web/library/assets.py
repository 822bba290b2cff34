"""Sending a game's pictures, speech and clips, once the view has checked who asks."""

import re
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse

from medgame.web.library.models import Entry

_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "webp": "image/webp",
    "mp3": "audio/mpeg",
    "mp4": "video/mp4",
}
_FILE = re.compile(rf"assets/[A-Za-z0-9_-]{{1,120}}\.({'|'.join(_TYPES)})")
_RANGE = re.compile(r"bytes=([0-9]{0,15})-([0-9]{0,15})")
_HEADERS = {
    # A scene's SVG chooses its expressions with a style element.
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, max-age=3600",
    "Accept-Ranges": "bytes",
}


def asset_response(request: HttpRequest, entry: Entry, file: str) -> HttpResponse:
    """`file` is as the game names it, `assets/NAME.EXT`. No header repeats the name."""
    named, path = _FILE.fullmatch(file), entry.folder / file
    if not named or path.is_symlink() or not path.is_file():
        raise Http404
    size = path.stat().st_size
    wanted = _wanted(request.headers.get("Range", ""), size)
    response = HttpResponse(content_type=_TYPES[named[1]], headers=_HEADERS)
    if wanted is None:
        response.content = path.read_bytes()
    elif wanted:
        response.status_code, response.content = 206, _read(path, wanted)
        response["Content-Range"] = f"bytes {wanted.start}-{wanted.stop - 1}/{size}"
    else:
        response.status_code = 416
        response["Content-Range"] = f"bytes */{size}"
    return response


def _wanted(header: str, size: int) -> range | None:
    """None for the whole file, which also answers a request for several ranges."""
    asked = _RANGE.fullmatch(header)
    if not asked or not any(asked.groups()):
        return None
    first, last = asked.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    return range(int(first), min(int(last) + 1, size) if last else size)


def _read(path: Path, wanted: range) -> bytes:
    with path.open("rb") as stream:
        stream.seek(wanted.start)
        return stream.read(len(wanted))
