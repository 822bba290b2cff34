"""The acts, and the scenes in each."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from medgame.editing.ids import Ids
from medgame.editing.settling import Edit
from medgame.editing.story import put_acts
from medgame.story.storyline import Act, Scene
from medgame.web.editor.checking import Shown, within
from medgame.web.editor.fields import PartForm, Text
from medgame.web.editor.links import url_of
from medgame.web.editor.rows import RowList, Rows
from medgame.web.editor.sheets.scene_rows import SceneRow
from medgame.web.editor.sheets.sheet import Sheet
from medgame.web.library.models import Entry, Revision


class ActForm(PartForm[Act]):
    title = Text(short=True, label="Title of the act")
    intro = Text(required=False)
    findings: list[Shown] = []
    scenes: RowList[SceneRow]


class OutlineSheet(Sheet):
    template, section = "editor/outline.html", "outline"

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None) -> None:
        super().__init__(entry, base, data)
        held = self.game.storyline.acts
        self._scenes = Rows(data, {f"acts-{n}-scenes": act.scenes for n, act in enumerate(held)}, SceneRow)
        acts = Rows(data, {"acts": held}, self._act)
        self.acts, self.added = acts.of("acts"), list[Scene]()
        self.blanks = {"act": acts.blank, "scene": self._scenes.blank}

    def _act(self, act: Act | None, data: QueryDict | None, key: str) -> ActForm:
        form = ActForm(act or Act(id="new", title="", intro="", scenes=[]), data, key, new=act is None)
        form.scenes = self._scenes.of(f"{key}-scenes")
        return form

    def checked(self) -> Iterator[forms.Form]:
        for act in self.acts:
            yield from (act, *act.scenes)

    def edit(self) -> Edit:
        ids, story = Ids(self.game), self.game.storyline
        near = next(iter(story.main_scenes()), Scene(id="new", title="", location="ward", lines=[]))
        acts = []
        for act in self.acts:
            scenes = []
            for row in act.scenes:
                scenes.append(near := row.scene(ids, near))
                self.added += [near] if row.new else []
            name = ids.new("a", act.value("title")) if act.new else act.part.id
            acts.append(act.edited(id=name, scenes=scenes))
        return put_acts(self.game, acts)

    def finish(self) -> str | None:
        return url_of(self.entry, f"scenes/{self.added[0].id}") if self.added else None

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        for act in self.acts:
            act.findings = within(findings, f"acts/{act.part.id}")
            for row in act.scenes:
                row.findings = within(findings, *(f"scenes/{each.id}" for each in row.part.with_detours()))
        notes = self.entry.notes.select_related("author", "job")
        return {
            "findings": [finding for finding in findings if finding.path == "storyline"],
            "notes": [(note, self.names.place(f"scenes/{note.scene}", "a removed scene")) for note in notes],
        }
