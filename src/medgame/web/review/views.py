"""The review page, what it posts, and the preview."""

from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from medgame.story.game import content_digest
from medgame.web.access import UserRequest, teacher
from medgame.web.editor.links import url_of
from medgame.web.library.access import entry_for
from medgame.web.library.models import Entry
from medgame.web.library.rendering import lacking
from medgame.web.playing.page import Link, player_page
from medgame.web.playing.preview import preview_session
from medgame.web.review import clock, signing, sources
from medgame.web.review.findings import items_of
from medgame.web.review.story import Story

MENDED = "Mended in the editor."


class _Reason(forms.Form):
    reason = forms.CharField(max_length=1000)


@teacher
@require_safe
def page(request: UserRequest, entry: UUID) -> HttpResponse:
    found = entry_for(request.user, entry)
    game = found.latest().game
    items, uncharted = items_of(found, game), sources.uncharted(game)
    story, unmet = Story(game, items), {fact.id for fact in sources.unmet(game)}
    dropped = sources.dropped_numbers(game)
    last = found.versions.select_related("signer").order_by("number").last()
    open_flags = [flag for flag in story.flags if not flag.item.dismissal]
    context = {
        "entry": found,
        "game": game,
        "story": story,
        "to_do": [(flag, url_of(found, flag.item.finding.path)) for flag in open_flags],
        "dismissed": [flag for flag in story.flags if flag.item.dismissal],
        "pieces": sources.pieces(game, uncharted),
        "uncharted": uncharted,
        "unmet": [(fact, spot) for fact, spot in story.facts if fact.id in unmet],
        "dropped": [(fact, spot, dropped[fact.id]) for fact, spot in story.facts if fact.id in dropped],
        "lacking": lacking(game),
        "errors": signing.blocking(items),
        "digest": content_digest(game),
        "revision": found.head,
        "last_version": last,
        "edited_by_other": signing.last_edit_by_another(found, request.user, last),
        "changes": signing.edits_since_approval(found, game),
        "seconds": clock.seconds_spent(found),
    }
    return render(request, "review/page.html", context)


def _back(entry: Entry, anchor: str) -> HttpResponse:
    return redirect(f"{reverse('review:page', args=[entry.id])}{anchor}")


@teacher
@require_POST
def dismiss(request: UserRequest, entry: UUID) -> HttpResponse:
    found, key = entry_for(request.user, entry), request.POST.get("key")
    item = next((item for item in items_of(found, found.latest().game) if item.key == key), None)
    form = _Reason({"reason": MENDED} if item and item.stored and "mended" in request.POST else request.POST)
    if not item:
        refusal = "That finding has changed or gone since you opened the page. Here is the list as it is now."
    elif item.must_mend:
        refusal = "The game cannot be played or scored with that error, so it has to be mended."
    elif not form.is_valid():
        refusal = "Give a reason for dismissing it, in up to 1,000 characters."
    else:
        found.dismissals.get_or_create(key=item.key, defaults={"author": request.user, **form.cleaned_data})
        return _back(found, "#todo")
    messages.error(request, refusal)
    return _back(found, "")


@teacher
@require_POST
def reopen(request: UserRequest, entry: UUID) -> HttpResponse:
    found, key = entry_for(request.user, entry), request.POST.get("key", "")
    if key.isalnum():
        found.dismissals.filter(key=key).delete()
    return _back(found, "#todo")


@teacher
@require_POST
def sign_off(request: UserRequest, entry: UUID) -> HttpResponse:
    found = entry_for(request.user, entry)
    clock.beat(found, request.user)
    if "vouch" not in request.POST:
        messages.error(request, "Nothing was signed. Tick the box to say that you vouch for the game.")
        return _back(found, "")
    try:
        version = signing.sign_off(found, request.user, request.POST.get("digest", ""))
    except signing.Outdated as refusal:
        messages.error(request, f"{refusal} Read what changed, then go back to the review.")
        since = urlencode({"from": request.POST.get("revision", "1")})
        return redirect(f"{reverse('editor:compare', args=[found.id])}?{since}")
    except signing.NotSigned as refusal:
        messages.error(request, str(refusal))
        return _back(found, "")
    messages.success(request, f"Signed off as version {version.number}. You can assign it or download it.")
    return redirect("library:manage", found.id)


@teacher
@require_POST
def beat(request: UserRequest, entry: UUID) -> HttpResponse:
    clock.beat(entry_for(request.user, entry), request.user)
    return HttpResponse(status=204)


@teacher
@require_safe
def preview(request: UserRequest, entry: UUID) -> HttpResponse:
    """`?scene=ID` opens at that scene."""
    found, scene = entry_for(request.user, entry), request.GET.get("scene", "")
    if scene and all(it.id != scene for it in found.latest().game.storyline.all_scenes()):
        raise Http404
    session_url = f"{reverse('review:session', args=[entry])}?{urlencode({'scene': scene})}"
    back = Link("Back to the review", reverse("review:page", args=[entry]) + (scene and f"#scene-{scene}"))
    return player_page(
        request, title=found.title, session_url=session_url, exit=back, restarts=True, at_once=bool(scene)
    )


@teacher
def session(request: UserRequest, entry: UUID) -> HttpResponse:
    found = entry_for(request.user, entry)
    stored = found.versions.filter(revision__number=found.head).first() or found.latest()
    folder = reverse("library:asset", args=[entry, "-"]).removesuffix("assets/-")
    scene = request.GET.get("scene") or None
    return preview_session(request, stored.game, asset_url=lambda file: folder + file, scene=scene)
