"""The player on a page of the site. It holds no game: all that it shows comes from a session."""

import base64
import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from medgame import player
from medgame.play.strings import strings
from medgame.web.access import public
from medgame.web.middleware import POLICY

_STYLE = "player.css"
_PREFIX = "#player/"


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class _Edition:
    """The player's files. Their addresses hold a digest of them all, so a browser may keep them for good."""

    digest: str
    files: dict[str, str]
    addresses: dict[str, str]
    import_map: str
    policy: str


@cache
def _edition() -> _Edition:
    modules = player.modules(player.HOSTED_MAIN)
    files = {name.removeprefix(_PREFIX): source for name, source in modules.items()} | {
        _STYLE: player.style()
    }
    digest = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]
    addresses = {name: reverse("playing:file", args=[digest, name]) for name in files}
    import_map = json.dumps({"imports": {name: addresses[name.removeprefix(_PREFIX)] for name in modules}})
    allowed = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    policy = POLICY.replace("script-src 'self'", f"script-src 'self' 'sha256-{allowed}'")
    return _Edition(digest, files, addresses, import_map, f"{policy}; require-trusted-types-for 'script'")


def player_page(
    request: HttpRequest,
    *,
    title: str,
    session_url: str,
    exit: Link,
    restarts: bool = False,
    at_once: bool = False,
    all_media: bool = False,
) -> HttpResponse:
    """`restarts` offers to start again, by asking the session anew. `at_once` passes the title screen.

    `all_media` opens with pictures and sound, whatever the learner chose in another game.
    """
    edition = _edition()
    hosting = {
        "url": session_url,
        "token": get_token(request),
        "exit": asdict(exit),
        "restarts": restarts,
        "at_once": at_once,
        "all_media": all_media,
    }
    context = {
        "title": title,
        "style": edition.addresses[_STYLE],
        "main": edition.addresses[player.HOSTED_MAIN.removeprefix(_PREFIX)],
        "modules": [address for name, address in edition.addresses.items() if name != _STYLE],
        "import_map": edition.import_map,
        "strings": strings(),
        "hosting": hosting,
    }
    response = render(request, "playing/player.html", context)
    response["Content-Security-Policy"] = edition.policy
    return response


@public
@require_safe
def player_file(request: HttpRequest, edition: str, name: str) -> HttpResponse:
    current = _edition()
    if edition != current.digest or name not in current.files:
        raise Http404
    kind = "text/css" if name == _STYLE else "text/javascript"
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(current.files[name], content_type=f"{kind}; charset=utf-8", headers=headers)
