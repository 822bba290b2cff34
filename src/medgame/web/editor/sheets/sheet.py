"""What every editing page does: show one revision as a form, and save what was changed in it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from medgame.editing import Names
from medgame.editing.merging import Clashes
from medgame.editing.settling import Edit
from medgame.errors import GameError
from medgame.web.access import UserRequest
from medgame.web.editor.checking import Shown, remember, report_of_save, shown
from medgame.web.editor.fields import all_valid
from medgame.web.editor.saving import others_since, save_edit
from medgame.web.library.access import entry_for
from medgame.web.library.models import Entry, Revision
from medgame.web.review.findings import open_findings
from medgame.web.views import problem

_CHOICE = "keep-"


class Gone(Exception):  # noqa: N818
    """The part that a page edits is not in this revision."""

    def __init__(self, message: str, instead: str) -> None:
        super().__init__(message)
        self.instead = instead


class Sheet(ABC):
    """`data` is None until the form is posted."""

    template: str
    section: str
    summary = ""
    """For the history. Without one, the first change is named."""

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None) -> None:
        self.entry, self.base, self.data = entry, base, data
        self.game = base.game
        self.names = Names(self.game)

    @abstractmethod
    def checked(self) -> Iterable[forms.Form]:
        """The forms that must be valid."""

    @abstractmethod
    def edit(self) -> Edit: ...

    @abstractmethod
    def context(self, findings: list[Shown]) -> dict[str, Any]: ...

    def finish(self) -> str | None:
        """Called after a save. Returns where it leads, if not back to this page."""
        return None


def serve(
    request: UserRequest, entry_id: UUID, make: Callable[[Entry, Revision, QueryDict | None], Sheet]
) -> HttpResponse:
    entry = entry_for(request.user, entry_id)
    posted = request.method == "POST"
    base = revision_numbered(entry, request.POST.get("base", "")) if posted else entry.latest()
    if base is None:
        return problem(request, 400, "That form is damaged", "Nothing was changed. Reload the page.")
    try:
        sheet = make(entry, base, request.POST if posted else None)
    except Gone as gone:
        messages.warning(request, str(gone))
        return redirect(gone.instead, entry.id)
    return _save(request, sheet) if posted else page(request, sheet)


def revision_numbered(entry: Entry, number: str) -> Revision | None:
    usable = number.isascii() and number.isdigit() and len(number) < 10
    return entry.revisions.filter(number=number).first() if usable else None


def _save(request: UserRequest, sheet: Sheet) -> HttpResponse:
    if not all_valid(sheet.checked()):
        return page(request, sheet, 422, fault="Mend what is marked below, then save again.")
    choices = {
        name.removeprefix(_CHOICE): request.POST[name] for name in request.POST if name.startswith(_CHOICE)
    }
    try:
        saved = save_edit(sheet.entry, sheet.base, sheet.edit(), request.user, choices, sheet.summary)
    except GameError as error:
        return page(request, sheet, 422, fault=str(error))
    except Clashes as clashing:
        clashes = [(clash, choices.get(clash.id)) for clash in clashing.clashes]
        return page(request, sheet, 409, clashes=clashes, others=others_since(sheet.entry, sheet.base))
    if saved is None:
        messages.info(request, "Nothing differs from the latest revision, so there was nothing to save.")
        return redirect(request.get_full_path())
    remember(request, sheet.entry, saved)
    return redirect(sheet.finish() or request.path)


def page(request: UserRequest, sheet: Sheet, status: int = 200, **more: Any) -> HttpResponse:
    entry = sheet.entry
    findings = shown(entry, sheet.game, open_findings(entry, sheet.game))
    context = {
        "entry": entry,
        "sheet": sheet,
        "section": sheet.section,
        "saved": report_of_save(request, entry),
    }
    return render(request, sheet.template, context | sheet.context(findings) | more, status=status)
