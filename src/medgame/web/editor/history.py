"""Every revision of a game: listed, compared and restored."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from medgame.editing import difference
from medgame.web.access import UserRequest, teacher
from medgame.web.editor.checking import remember, report_of_save
from medgame.web.editor.saving import Saved, save_game
from medgame.web.editor.sheets.sheet import revision_numbered
from medgame.web.library.access import entry_for
from medgame.web.library.revisions import Conflict

_PAGE = 50


@teacher
@require_GET
def history(request: UserRequest, entry: UUID) -> HttpResponse:
    held = entry_for(request.user, entry)
    columns = "number", "summary", "created", "author__name", "version__number"
    page = Paginator(held.revisions.order_by("-number").values(*columns), _PAGE).get_page(
        request.GET.get("page")
    )
    context = {"entry": held, "page": page, "saved": report_of_save(request, held)}
    return render(request, "editor/history.html", context)


@teacher
@require_GET
def compare(request: UserRequest, entry: UUID) -> HttpResponse:
    held = entry_for(request.user, entry)
    before = revision_numbered(held, request.GET.get("from", str(max(held.head - 1, 1))))
    after = revision_numbered(held, request.GET.get("to", str(held.head)))
    if not (before and after):
        messages.error(request, f"Choose two revisions from 1 to {held.head}.")
        return redirect("editor:history", held.id)
    context = {
        "entry": held,
        "before": before,
        "after": after,
        "changes": difference(before.game, after.game),
        "restoring": before.number == held.head and after.number < held.head,
    }
    return render(request, "editor/compare.html", context)


@teacher
@require_POST
def restore(request: UserRequest, entry: UUID, number: int) -> HttpResponse:
    """It becomes the latest revision, so a restore can itself be undone."""
    held = entry_for(request.user, entry)
    if not (earlier := revision_numbered(held, str(number))):
        raise Http404
    head = held.latest()
    try:
        if request.POST.get("base") != str(head.number):
            raise Conflict
        if not difference(head.game, earlier.game):
            messages.info(request, f"The game is already as it was in revision {number}.")
            return redirect("editor:history", held.id)
        revision = save_game(held, head, earlier.game, request.user, f"Restored revision {number}")
    except Conflict:
        held.refresh_from_db()
        advice = (
            "The game was edited meanwhile, so nothing was restored. This is what restoring would now do."
        )
        messages.warning(request, advice)
        return redirect(f"{reverse('editor:compare', args=[held.id])}?from={held.head}&to={number}")
    remember(request, held, Saved(revision, []))
    return redirect("editor:history", held.id)
