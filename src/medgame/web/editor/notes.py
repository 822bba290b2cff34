"""Notes on scenes, and asking a model to act on one."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_POST

from medgame.editing.story import find_scene
from medgame.web.access import UserRequest, teacher
from medgame.web.editor.fields import Text
from medgame.web.editor.models import Note
from medgame.web.library import offer, work
from medgame.web.library.access import entry_for
from medgame.web.library.models import Job

REWRITE = "rewrite"


class NoteForm(forms.Form):
    note = Text(label="Your note", help_text="Say what is wrong, or what you would like instead.")


def ask_for_rewrite(request: UserRequest, note: Note, *, allow_identifiers: bool = False) -> None:
    """Consent is for the revision that was screened. Otherwise the model is given the latest."""
    model = request.POST.get("model", "")
    if model not in [offered.key for offered in offer.models()]:
        messages.warning(request, "This server does not offer that model, so the note is kept as a note.")
        return
    latest = note.entry.latest()
    if not find_scene(latest.game, note.scene):
        messages.warning(request, "That scene is no longer in the game, so it cannot be rewritten.")
        return
    with transaction.atomic():
        _withdraw(note)
        note.revision = note.revision if allow_identifiers else latest
        note.job = work.start(REWRITE, note.entry, model=model, allow_identifiers=allow_identifiers)
        note.save()


def discard(note: Note) -> None:
    _withdraw(note)
    note.delete()


@teacher
@require_POST
def settle(request: UserRequest, entry: UUID, note: int) -> HttpResponse:
    held = get_object_or_404(entry_for(request.user, entry).notes, id=note)
    action = request.POST.get("action")
    if action in ("rewrite", "send"):
        ask_for_rewrite(request, held, allow_identifiers=action == "send" and bool(held.identifiers))
        return redirect("editor:note", entry, note)
    if action == "reject":
        messages.info(request, "The scene is as it was, and the note is kept.")
        held.rejections += bool(held.rewrite)
        _withdraw(held)
        held.save()
    elif action == "discard":
        messages.info(request, "The note was removed.")
        discard(held)
    return redirect("editor:scene", entry, held.scene)


@teacher
@require_GET
def progress(request: UserRequest, entry: UUID, note: int) -> HttpResponse:
    """Asked for by the note's page, which reloads once the job has ended."""
    held = entry_for(request.user, entry).notes.filter(id=note).first()
    waiting = held and held.job and held.job.unfinished
    return HttpResponse(status=204, headers={} if waiting else {"HX-Refresh": "true"})


def _withdraw(note: Note) -> None:
    """A job that is still running then finds no note to answer."""
    Job.objects.filter(id__in=[note.job_id] if note.job_id else []).delete()
    note.job, note.identifiers, note.rewrite, note.remark = None, "", "", ""
