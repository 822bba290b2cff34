"""A note's page. A model's rewrite is shown there as a difference, and accepting it is an edit like any."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from medgame.editing import difference
from medgame.editing.names import quoted
from medgame.editing.rechecking import mended_and_new
from medgame.editing.settling import Edit
from medgame.editing.story import cited_in, find_scene, put_scene
from medgame.errors import GameError
from medgame.web.editor.checking import Shown, shown
from medgame.web.editor.links import url_of
from medgame.web.editor.notes import discard
from medgame.web.editor.report import report_of
from medgame.web.editor.sheets.sheet import Gone, Sheet
from medgame.web.library import offer
from medgame.web.library.models import Entry, Revision
from medgame.web.review.findings import open_findings


class RewriteSheet(Sheet):
    template, section = "editor/note.html", "outline"

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None, note_id: int) -> None:
        if not (note := entry.notes.filter(id=note_id).first()):
            raise Gone("That note has been dealt with.", "editor:outline")
        super().__init__(entry, note.revision, data)
        self.note, self.place = note, self.names.place(f"scenes/{note.scene}")
        self.model = note.job.argument["model"] if note.job else ""
        self.summary = f"Accepted a rewrite by {self.model} of {self.place}, for the note {quoted(note.text)}"

    def checked(self) -> Iterable[forms.Form]:
        return []

    def edit(self) -> Edit:
        # Someone else may have asked again since this page was drawn.
        if not (self.note.rewrite and self.data and self.data.get("job") == str(self.note.job_id)):
            raise GameError("That rewrite has been withdrawn. This is how the note stands now.")
        return put_scene(self.game, self.note.proposed)

    def finish(self) -> str:
        discard(self.note)
        return url_of(self.entry, f"scenes/{self.note.scene}")

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        entry, note, game = self.entry, self.note, self.game
        context: dict[str, Any] = {"note": note, "models": offer.models()}
        if not note.rewrite:
            return context
        edit = put_scene(game, note.proposed)
        mended, new = mended_and_new(
            game, open_findings(entry, game), edit.game, open_findings(entry, edit.game)
        )
        return context | {
            "proposal": edit,
            "changes": difference(game, edit.game),
            "mended": shown(entry, game, mended),
            "new": shown(entry, edit.game, new),
            "edited": find_scene(entry.latest().game, note.scene) != find_scene(game, note.scene),
            "report": report_of(game, cited_in(note.proposed)),
        }
