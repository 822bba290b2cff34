"""What stands before and after the scenes: the title, the patient and the debrief."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from medgame.editing.settling import Edit
from medgame.editing.story import put_framing
from medgame.story.chart import Patient, Sex
from medgame.story.storyline import Debrief, IllnessScript, Storyline
from medgame.web.editor.checking import Shown, within
from medgame.web.editor.fields import Choice, Lines, PartForm, Text, Tick
from medgame.web.editor.report import report_of
from medgame.web.editor.sheets.sheet import Sheet
from medgame.web.library.models import Entry, Revision


class TitleForm(PartForm[Storyline]):
    title = Text(short=True, help_text="Learners see it first, so it must not give the diagnosis away.")
    content_note = Text(required=False, help_text="A warning of what may distress, shown before the story.")


class PatientForm(PartForm[Patient]):
    label = Text(short=True, help_text="Such as “Man, 55”.")
    age_years = forms.FloatField(min_value=0, max_value=130, required=False, help_text="Six months is 0.5.")
    sex = Choice(Sex, blank="Not recorded")
    died = Tick(label="The patient died")


class DebriefForm(PartForm[Debrief]):
    summary = Text(required=False)
    objectives = Lines()
    practice_notes = Lines()


class ScriptForm(PartForm[IllnessScript]):
    risk = Text(required=False)
    mechanism = Text(required=False)
    presentation = Text(required=False)
    tests = Text(required=False)
    treatment = Text(required=False)


class StorySheet(Sheet):
    template, section = "editor/story.html", "story"

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None) -> None:
        super().__init__(entry, base, data)
        story = self.game.storyline
        self.title = TitleForm(story, data, "story")
        self.patient = PatientForm(self.game.chart.patient, data, "patient")
        if (age := self.patient.part.age_years) is not None and age == int(age):
            self.patient.initial["age_years"] = int(age)
        self.debrief = DebriefForm(story.debrief, data, "debrief")
        self.script = ScriptForm(story.debrief.illness_script or IllnessScript(), data, "script")

    def checked(self) -> Iterable[forms.Form]:
        return self.title, self.patient, self.debrief, self.script

    def edit(self) -> Edit:
        script = self.debrief.part.illness_script
        if self.script.has_changed():
            script = None if self.script.edited() == IllnessScript() else self.script.edited()
        title, debrief = self.title.edited(), self.debrief.edited(illness_script=script)
        return put_framing(self.game, title.title, title.content_note, self.patient.edited(), debrief)

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        paths = "storyline/title", "storyline/content_note", "storyline/debrief", "chart/patient"
        return {"findings": within(findings, *paths), "report": report_of(self.game, ())}
