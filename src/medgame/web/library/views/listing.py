"""The library's list, and adding games that exist already."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Min, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from medgame.errors import MedGameError
from medgame.web.access import UserRequest, teacher
from medgame.web.accounts.models import User
from medgame.web.library import intake, specialties
from medgame.web.library.access import entries_of
from medgame.web.library.forms import ARCHIVED, FilterForm, GameFileForm
from medgame.web.library.models import Entry, Submission, Upload, Version
from medgame.web.library.text import folded

PAGE_SIZE = 25
_PENDING_SHOWN = 20


@teacher
@require_safe
def games(request: UserRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    found = _filtered(request.user, form.cleaned_data) if form.is_valid() else Entry.objects.none()
    signed = Version.objects.filter(entry=OuterRef("id")).order_by("-number").values("number")[:1]
    ordered = found.select_related("owner").annotate(signed=Subquery(signed)).order_by("-updated", "id")
    page = Paginator(ordered, PAGE_SIZE).get_page(request.GET.get("page"))
    had = set(request.user.entries.exclude(example="").values_list("example", flat=True))
    size = entries_of(request.user).count()
    context = {
        "form": form,
        "page": page,
        "rows": [(entry, specialties.label(entry.specialty)) for entry in page],
        "is_empty": not size,
        "settled": size > len(intake.examples()),
        "any_signed": Version.objects.filter(entry__in=entries_of(request.user)).exists(),
        "examples": [example for example in intake.examples() if example.name not in had],
        **_pending(request.user),
    }
    return render(request, "library/list.html", context)


def _filtered(user: User, chosen: dict[str, str]) -> QuerySet[Entry]:
    found = entries_of(user).filter(archived=chosen["status"] == ARCHIVED)
    if chosen["status"] not in ("", ARCHIVED):
        found = found.filter(status=chosen["status"])
    if chosen["specialty"]:
        found = found.filter(specialty=specialties.stored(chosen["specialty"]))
    for word in folded(chosen["q"]).split():
        found = found.filter(words__contains=word)
    return found


def _pending(user: User) -> dict[str, object]:
    started = Submission.objects.filter(upload__owner=user, job__isnull=False).select_related("job", "upload")
    unstarted = Upload.objects.filter(owner=user, submissions__isnull=False, submissions__job=None).annotate(
        waiting=Count("submissions"), title=Min("submissions__title")
    )
    return {
        "started": started.order_by("job__created")[:_PENDING_SHOWN],
        "unstarted": unstarted.order_by("-created")[:_PENDING_SHOWN],
    }


@teacher
@require_POST
def add_examples(request: UserRequest) -> HttpResponse:
    known = [example.name for example in intake.examples()]
    if (name := request.POST.get("example")) is None:
        for each in known:
            intake.take_example(request.user, each)
        return redirect("library:list")
    if name not in known:
        raise Http404
    return redirect("review:page", intake.take_example(request.user, name).id)


@teacher
def upload_game(request: UserRequest) -> HttpResponse:
    form = GameFileForm(request.POST, request.FILES) if request.method == "POST" else GameFileForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            entry = intake.take_game(request.user, file.name, file.chunks())
        except MedGameError as error:
            form.add_error("file", str(error))
        else:
            messages.success(
                request, "Uploaded. It is a draft here until someone signs it off on this server."
            )
            return redirect("review:page", entry.id)
    return render(request, "library/upload.html", {"form": form})
