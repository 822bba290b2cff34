"""From a paste or a file to a job that makes the game."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from medgame.errors import CaseError
from medgame.web.access import UserRequest, teacher
from medgame.web.accounts.models import User
from medgame.web.library import intake, making, offer
from medgame.web.library.access import entry_for
from medgame.web.library.case_form import CASE_FIELDS, DEFAULTS, CaseForm, without_identifiers
from medgame.web.library.forms import SourceForm
from medgame.web.library.models import MAKE, UNFINISHED, Job, Submission, Upload
from medgame.web.library.views.listing import PAGE_SIZE


def _submissions_of(user: User) -> QuerySet[Submission]:
    return Submission.objects.filter(upload__owner=user)


@teacher
def make(request: UserRequest) -> HttpResponse:
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        file, text = form.cleaned_data["file"], form.cleaned_data["text"]
        name, content = (file.name, file.chunks()) if file else ("the pasted text", [text.encode()])
        try:
            first, *_ = intake.take_cases(request.user, name, content)
        except CaseError as error:
            form.add_error("file" if file else "text", str(error))
        else:
            return redirect("library:cases", first.upload_id)
    return render(request, "library/make.html", {"form": form})


@teacher
@require_safe
def cases(request: UserRequest, upload: UUID) -> HttpResponse:
    found = get_object_or_404(Upload, id=upload, owner=request.user)
    listed = found.submissions.select_related("job").order_by("place")
    if listed.count() == 1:
        return redirect("library:case", listed[0].id)
    if words := request.GET.get("q", "").strip()[:200]:
        listed = listed.filter(Q(case_id=words) | Q(title__icontains=words) | Q(text__icontains=words))
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "library/cases.html", {"upload": found, "page": page, "words": words})


@teacher
@require_POST
def discard_cases(request: UserRequest, upload: UUID) -> HttpResponse:
    """Those that are being made go on."""
    found = get_object_or_404(Upload, id=upload, owner=request.user)
    with transaction.atomic():
        for submission in found.submissions.exclude(job__state__in=UNFINISHED).only("upload"):
            making.discard(submission)
    return redirect("library:list")


@teacher
def case(request: UserRequest, submission: UUID) -> HttpResponse:
    """The form, or the job's progress; and once the game is made, its review."""
    found = _submissions_of(request.user).select_related("job", "upload").filter(id=submission).first()
    if not found:
        made = entry_for(request.user, submission)
        if request.method == "POST":
            messages.warning(request, "This game had been made already, so that form changed nothing.")
        return redirect("review:page", made.id)
    job = getattr(found, "job", None)
    if job and job.unfinished:
        if request.method == "POST":
            messages.warning(request, "This case is being made already. Stop it first to change anything.")
        return render(request, "library/making.html", {"submission": found, "job": job})
    if request.method != "POST":
        form = CaseForm(initial=DEFAULTS | found.choices | found.case.model_dump())
    else:
        removing = "remove" in request.POST
        form = CaseForm(without_identifiers(request.POST) if removing else request.POST)
        starting = form.is_valid() and not removing
        _keep(found, form, starting=starting)
        if starting or (removing and not form.errors.keys() & {*CASE_FIELDS}):
            return redirect("library:case", found.id)
    context = {
        "submission": found,
        "job": job,
        "form": form,
        "any_model": bool(offer.models()),
        "any_hosted": any(
            tool.key != offer.BUILTIN for medium in offer.TOOLS for tool in offer.tools(medium)
        ),
    }
    return render(request, "library/case.html", context)


@transaction.atomic
def _keep(submission: Submission, form: CaseForm, *, starting: bool) -> None:
    """Whatever else is wrong, what was typed is kept."""
    chosen = dict(form.cleaned_data)
    texts = {name: chosen.pop(name) for name in CASE_FIELDS if name in chosen}
    # The lock makes a second click wait, and then find the first one's job.
    same = Submission.objects.select_for_update().filter(id=submission.id)
    jobs = Job.objects.filter(submission=submission)
    if not same.first() or jobs.filter(state__in=UNFINISHED).exists():
        return
    same.update(**texts, choices=chosen)
    if starting:
        jobs.delete()
        argument = chosen | {"allow_identifiers": bool(form.suspects())}
        Job.objects.create(kind=MAKE, submission=submission, argument=argument)


@teacher
@require_safe
def progress(request: UserRequest, submission: UUID) -> HttpResponse:
    job = Job.objects.filter(submission__in=_submissions_of(request.user).filter(id=submission)).first()
    if job and job.unfinished:
        if job.mark == request.GET.get("shown"):
            return HttpResponse(status=204)
        return render(request, "library/steps.html", {"job": job})
    if not _submissions_of(request.user).filter(id=submission).exists():
        entry_for(request.user, submission)
    return HttpResponseClientRedirect(reverse("library:case", args=[submission]))


@teacher
@require_POST
def stop(request: UserRequest, submission: UUID) -> HttpResponse:
    if found := _submissions_of(request.user).filter(id=submission).first():
        Job.objects.filter(submission=found).delete()
    else:
        entry_for(request.user, submission)
    return redirect("library:case", submission)


@teacher
@require_POST
def discard_case(request: UserRequest, submission: UUID) -> HttpResponse:
    making.discard(get_object_or_404(_submissions_of(request.user), id=submission))
    return redirect("library:list")


@teacher
@require_POST
def make_again(request: UserRequest, entry: UUID) -> HttpResponse:
    found = entry_for(request.user, entry)
    (submission,) = intake.submit(request.user, f"the report of “{found.title}”", [found.latest().game.case])
    return redirect("library:case", submission.id)
