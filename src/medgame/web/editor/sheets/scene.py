"""One scene or detour: its lines, its decision and its outcome."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from medgame.checks.places import decision_path, detour_scenes, option_path
from medgame.editing.ids import Ids
from medgame.editing.settling import Edit, offered_before
from medgame.editing.story import cited_in, find_scene, put_scene
from medgame.story.storyline import Decision, Line, Option, Scene
from medgame.web.editor.checking import Shown, within
from medgame.web.editor.links import url_of
from medgame.web.editor.notes import NoteForm
from medgame.web.editor.report import report_of
from medgame.web.editor.rows import Rows
from medgame.web.editor.sheets.scene_rows import DecisionForm, LineForm, OptionForm, SceneForm, SceneRow
from medgame.web.editor.sheets.sheet import Gone, Sheet
from medgame.web.library import offer
from medgame.web.library.models import Entry, Revision

_MOST_UNFOLDED = 8


class SceneSheet(Sheet):
    template, section = "editor/scene.html", "outline"

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None, scene_id: str) -> None:
        super().__init__(entry, base, data)
        if not (scene := find_scene(self.game, scene_id)):
            raise Gone("That scene is no longer in the game.", "editor:outline")
        self.scene, self.added = scene, list[Scene]()
        self.leads_here = next(
            (o for s in self.game.storyline.all_scenes() for o in s.options if scene in o.detour), None
        )
        self._early, self._late = next((a, b) for each, a, b in offered_before(self.game) if each is scene)
        self.head = SceneForm(scene, data, "scene")
        self.head.offer("location", self.names.rooms)
        self.decision = DecisionForm(scene, data, self.names, scored=not self.leads_here)
        lines = Rows(data, {"lines": scene.lines, "outcome": scene.outcome}, self._line)
        detours = {f"options-{number}-detour": option.detour for number, option in enumerate(scene.options)}
        self._detours = Rows(data, detours, SceneRow)
        options = Rows(data, {"options": scene.options}, self._option)
        self.lines, self.outcome, self.options = lines.of("lines"), lines.of("outcome"), options.of("options")
        self.blanks = {"line": lines.blank, "option": options.blank, "detour": self._detours.blank}

    def _line(self, line: Line | None, data: QueryDict | None, key: str) -> LineForm:
        return LineForm(line, data, key, self.names)

    def _option(self, option: Option | None, data: QueryDict | None, key: str) -> OptionForm:
        form = OptionForm(option, data, key, self.names)
        form.detours = self._detours.of(f"{key}-detour")
        return form

    def checked(self) -> Iterator[forms.Form]:
        for lines, offered in ((self.lines, self._early), (self.outcome, self._late)):
            for line in lines:
                line.allow(offered)
        yield from (self.head, *self.lines, *self.outcome)
        if self.decision["asked"].value():
            yield self.decision
            for option in self.options:
                yield from (option, option.reply, *option.detours)

    def edit(self) -> Edit:
        scene = self.head.edited(
            lines=[line.edited() for line in self.lines],
            decision=self._decision() if self.decision["asked"].value() else None,
            outcome=[line.edited() for line in self.outcome],
        )
        had = {detour.id for detour in detour_scenes(self.scene)}
        self.added = [detour for detour in detour_scenes(scene) if detour.id not in had]
        return put_scene(self.game, scene)

    def _decision(self) -> Decision:
        ids = Ids(self.game)
        name = ids.new("d", self.scene.id) if self.decision.new else self.decision.part.id
        return self.decision.edited(id=name, options=[row.option(ids, self.scene) for row in self.options])

    def finish(self) -> str | None:
        return url_of(self.entry, f"scenes/{self.added[0].id}") if self.added else None

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        scene, story = self.scene, self.game.storyline
        for line in (*self.lines, *self.outcome):
            line.findings = within(findings, f"scenes/{scene.id}/{str(line.prefix).replace('-', '/')}")
        for option in self.options:
            option.findings = within(findings, option_path(scene, option.part))
            for detour in option.detours:
                detour.findings = within(findings, f"scenes/{detour.part.id}")
        scenes = story.all_scenes()
        place = scenes.index(scene)
        return {
            "name": self.names.place(f"scenes/{scene.id}"),
            "findings": within(findings, f"scenes/{scene.id}"),
            "decision_findings": within(findings, decision_path(scene)),
            "report": report_of(self.game, cited_in(scene)),
            "notes": [(note, "") for note in self.entry.notes.filter(scene=scene.id)],
            "note_form": NoteForm(),
            "models": offer.models(),
            "folded": len(scene.options) > _MOST_UNFOLDED,
            "recallable": [s for s in scenes if any(option.id in self._late for option in s.options)],
            "previous": scenes[place - 1] if place else None,
            "following": next(iter(scenes[place + 1 :]), None),
        }
