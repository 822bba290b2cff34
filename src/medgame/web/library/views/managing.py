"""One game: its files and versions, who shares it, and putting it away."""

import shutil
from uuid import UUID

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from medgame.web.access import UserRequest, teacher
from medgame.web.library import specialties, work
from medgame.web.library.access import entry_for
from medgame.web.library.assets import asset_response
from medgame.web.library.forms import SharingForm, SpecialtyForm
from medgame.web.library.models import Entry
from medgame.web.library.rendering import lacking

_STALE = "That choice is no longer offered, so nothing was changed."


def _own(request: UserRequest, entry: UUID) -> Entry:
    return get_object_or_404(request.user.entries, id=entry)


@teacher
@require_safe
def manage(request: UserRequest, entry: UUID) -> HttpResponse:
    found = entry_for(request.user, entry)
    context = {
        "entry": found,
        "versions": found.versions.select_related("signer").defer("content").order_by("-number"),
        "sharing": SharingForm(found),
        "filing": SpecialtyForm(initial={"specialty": found.specialty or specialties.OTHER}),
    }
    return render(request, "library/manage.html", context)


@teacher
@require_POST
def share(request: UserRequest, entry: UUID) -> HttpResponse:
    found = _own(request, entry)
    form = SharingForm(found, request.POST)
    if form.is_valid():
        found.shared_with.set(colleagues := form.cleaned_data["colleagues"])
        names = ", ".join(colleague.name for colleague in colleagues)
        messages.success(request, f"Shared with {names}." if names else "It is shared with nobody.")
    else:
        messages.error(request, _STALE)
    return redirect("library:manage", entry)


@teacher
@require_POST
def file_under(request: UserRequest, entry: UUID) -> HttpResponse:
    found, form = entry_for(request.user, entry), SpecialtyForm(request.POST)
    if form.is_valid():
        found.specialty = specialties.stored(form.cleaned_data["specialty"])
        found.save(update_fields=["specialty"])
        messages.success(request, f"Filed under {specialties.label(found.specialty)}.")
    else:
        messages.error(request, _STALE)
    return redirect("library:manage", entry)


@teacher
@require_POST
def archive(request: UserRequest, entry: UUID) -> HttpResponse:
    found = _own(request, entry)
    found.archived = "restore" not in request.POST
    found.save(update_fields=["archived"])
    if found.archived:
        messages.success(request, f"Archived “{found.title}”. To find it, choose the status Archived.")
    return redirect("library:list") if found.archived else redirect("library:manage", entry)


@teacher
@require_POST
def delete(request: UserRequest, entry: UUID) -> HttpResponse:
    found = _own(request, entry)
    folder = found.folder
    try:
        with transaction.atomic():
            found.delete()
    except IntegrityError:
        advice = "A class or a study uses this game, and their results need it. Archive it instead."
        messages.error(request, advice)
        return redirect("library:manage", entry)
    transaction.on_commit(lambda: shutil.rmtree(folder, ignore_errors=True))
    messages.success(request, f"Deleted “{found.title}”.")
    return redirect("library:list")


@teacher
@require_safe
def asset(request: UserRequest, entry: UUID, name: str) -> HttpResponse:
    return asset_response(request, entry_for(request.user, entry), f"assets/{name}")


@teacher
def media(request: UserRequest, entry: UUID) -> HttpResponse:
    """How the making of its assets stands. A post asks for those that are missing."""
    found = entry_for(request.user, entry)
    if request.method == "POST":
        work.remake_assets(found, allow_identifiers="confirmed" in request.POST)
        return redirect("review:page", entry)
    if (job := found.assets_job()) and job.unfinished:
        return HttpResponse(status=204)
    context = {"entry": found, "lacking": lacking(found.latest().game), "was_busy": True}
    return render(request, "library/media.html", context)
