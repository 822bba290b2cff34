"""Games on their way out, as the same files that the command line writes."""

from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from medgame.errors import GameError
from medgame.story.game import Game
from medgame.story.game_file import dump_game
from medgame.web.access import UserRequest, teacher
from medgame.web.library.access import entries_of, entry_for
from medgame.web.library.models import Entry, Version
from medgame.web.views import problem

_FORMS = {
    "html": (".html", "text/html; charset=utf-8"),
    "scorm": ("-scorm.zip", "application/zip"),
    "folder": (".zip", "application/zip"),
    "json": (".json", "application/json"),
    "training": (".jsonl", "application/jsonl"),
}


@teacher
@require_safe
def download(request: UserRequest, entry: UUID, form: str) -> HttpResponse:
    """`?version=N` gives that signed-off version, and `?version=0` the first draft. Otherwise the latest."""
    found = entry_for(request.user, entry)
    game, stage = _chosen(found, request.GET.get("version"))
    if form not in _FORMS or (form == "training" and not game.sign_off):
        raise Http404
    try:
        content = _content(found, game, form)
    except GameError as error:
        cause = str(error).replace(f"{found.folder}/", "").partition(" Run: medgame")[0]
        return problem(request, 409, "This game cannot be downloaded yet", cause)
    ending, media_type = _FORMS[form]
    name = f"{slugify(game.storyline.title, allow_unicode=True)[:60] or 'game'}-{stage}{ending}"
    return HttpResponse(content, content_type=media_type, headers=_attached(name))


@teacher
@require_safe
def training(request: UserRequest) -> HttpResponseBase:
    """The latest signed-off version of each game that is not archived."""
    newest = Version.objects.filter(entry=OuterRef("id")).order_by("-number").values("id")[:1]
    chosen = entries_of(request.user).filter(archived=False).annotate(newest=Subquery(newest))
    ids = list(chosen.exclude(newest=None).order_by("id").values_list("newest", flat=True))
    lines = (_examples(version.game) for id in ids for version in Version.objects.filter(id=id))
    headers = _attached("signed-off-games.jsonl")
    return StreamingHttpResponse(lines, content_type=_FORMS["training"][1], headers=headers)


def _chosen(entry: Entry, number: str | None) -> tuple[Game, str]:
    if number == "0":
        return entry.revisions.get(number=1).game, "first-draft"
    if number is None:
        version = entry.versions.filter(revision__number=entry.head).first()
    elif number.isdecimal() and len(number) < 9:
        version = get_object_or_404(entry.versions, number=int(number))
    else:
        raise Http404
    return (version.game, f"v{version.number}") if version else (entry.latest().game, "draft")


def _content(entry: Entry, game: Game, form: str) -> bytes:
    from medgame.export import scorm_package, single_file
    from medgame.export.archive import game_archive

    match form:
        case "html":
            return single_file(game, entry.folder).encode()
        case "scorm":
            return scorm_package(game, entry.folder)
        case "folder":
            return game_archive(game, entry.folder)
        case "training":
            return _examples(game)
    return dump_game(game)


def _examples(game: Game) -> bytes:
    from medgame.bench.stored import as_lines
    from medgame.training.examples import Example, examples_of
    from medgame.training.stages import choose_stages

    return as_lines(it for it in examples_of(game, choose_stages(None, "staged")) if isinstance(it, Example))


def _attached(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
