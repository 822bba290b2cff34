"""The editing pages."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from medgame.editing.names import value_label
from medgame.editing.story import find_scene
from medgame.web.access import UserRequest, teacher
from medgame.web.editor.checking import report_of_save, shown, within
from medgame.web.editor.notes import NoteForm, ask_for_rewrite
from medgame.web.editor.report import report_of
from medgame.web.editor.sheets.diagnosis import DiagnosisSheet, OldNamesSheet
from medgame.web.editor.sheets.fact import FactSheet
from medgame.web.editor.sheets.outline import OutlineSheet
from medgame.web.editor.sheets.rewrite import RewriteSheet
from medgame.web.editor.sheets.scene import SceneSheet
from medgame.web.editor.sheets.sheet import page, revision_numbered, serve
from medgame.web.editor.sheets.story import StorySheet
from medgame.web.library.access import entry_for
from medgame.web.review.findings import open_findings
from medgame.web.review.sources import uncharted, unmet


@teacher
def outline(request: UserRequest, entry: UUID) -> HttpResponse:
    return serve(request, entry, OutlineSheet)


@teacher
def scene(request: UserRequest, entry: UUID, scene: str) -> HttpResponse:
    return serve(request, entry, partial(SceneSheet, scene_id=scene))


@teacher
@require_POST
def leave_note(request: UserRequest, entry: UUID, scene: str) -> HttpResponse:
    held, form = entry_for(request.user, entry), NoteForm(request.POST)
    base = revision_numbered(held, request.POST.get("base", ""))
    if not base or not find_scene(base.game, scene):
        return redirect("editor:scene", entry, scene)
    if not form.is_valid():
        return page(request, SceneSheet(held, base, None, scene), 422, note_form=form)
    left = held.notes.create(revision=base, scene=scene, author=request.user, text=form.cleaned_data["note"])
    if "rewrite" not in request.POST:
        return redirect("editor:scene", entry, scene)
    ask_for_rewrite(request, left)
    return redirect("editor:note", entry, left.id)


@teacher
def note(request: UserRequest, entry: UUID, note: int) -> HttpResponse:
    return serve(request, entry, partial(RewriteSheet, note_id=note))


@teacher
def story(request: UserRequest, entry: UUID) -> HttpResponse:
    return serve(request, entry, StorySheet)


@teacher
def diagnosis(request: UserRequest, entry: UUID) -> HttpResponse:
    return serve(request, entry, DiagnosisSheet)


@teacher
def old_names(request: UserRequest, entry: UUID) -> HttpResponse:
    return serve(request, entry, OldNamesSheet)


@teacher
def fact(request: UserRequest, entry: UUID, fact: str) -> HttpResponse:
    return serve(request, entry, partial(FactSheet, which=fact, upload=request.FILES.get("picture")))


@teacher
def new_fact(request: UserRequest, entry: UUID) -> HttpResponse:
    given = [request.GET.get(name, "") for name in ("start", "end")]
    start, end = (int(text) if text.isdecimal() and len(text) < 10 else 0 for text in given)
    return serve(request, entry, partial(FactSheet, which=(start, end), upload=request.FILES.get("picture")))


@teacher
@require_GET
def chart(request: UserRequest, entry: UUID) -> HttpResponse:
    held = entry_for(request.user, entry)
    game = held.latest().game
    findings = shown(held, game, open_findings(held, game))
    untold = {fact.id for fact in unmet(game)}
    context = {
        "entry": held,
        "section": "chart",
        "saved": report_of_save(request, held),
        "facts": [
            (fact, value_label(fact.kind), fact.id in untold, within(findings, f"facts/{fact.id}"))
            for fact in sorted(game.chart.facts, key=lambda fact: fact.phase)
        ],
        "left_out": uncharted(game),
        "findings": [finding for finding in findings if finding.path == "chart"],
        "report": report_of(game, game.chart.facts_by_id()),
    }
    return render(request, "editor/chart.html", context)
