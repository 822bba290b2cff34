"""The diagnosis, and the texts that still name a former one."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse

from medgame.editing.diagnosis import Mention, correct_diagnosis, old_mentions, put_texts
from medgame.editing.settling import Edit
from medgame.story.chart import Diagnosis
from medgame.web.editor.checking import Shown, within
from medgame.web.editor.fields import Lines, PartForm, Text, Tick
from medgame.web.editor.links import url_of
from medgame.web.editor.report import report_of
from medgame.web.editor.rows import Rows
from medgame.web.editor.sheets.sheet import Sheet
from medgame.web.library.models import Entry, Revision

_CORRECTED = "Corrected the diagnosis"
_CORRECTIONS_RECALLED = 5


class WorkingForm(PartForm[Diagnosis]):
    name = Text(short=True, label="Working diagnosis")
    aliases = Lines()

    def __init__(self, diagnosis: Diagnosis | None, data: QueryDict | None, key: str) -> None:
        super().__init__(diagnosis or Diagnosis(name=""), data, key, new=diagnosis is None)


class DiagnosisForm(WorkingForm):
    name = Text(short=True, label="Final diagnosis")
    same = Tick(label="My new name is for the same condition")
    aliases = Lines("One on each line. None may appear before the learner commits to a diagnosis.")
    field_order = ["name", "same", "aliases"]


class DiagnosisSheet(Sheet):
    template, section = "editor/diagnosis.html", "diagnosis"

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None) -> None:
        super().__init__(entry, base, data)
        self.final = DiagnosisForm(self.game.chart.diagnosis, data, "final")
        rows = Rows(data, {"working": self.game.chart.working_diagnoses}, WorkingForm)
        self.working, self.blanks = rows.of("working"), {"working": rows.blank}

    def checked(self) -> Iterable[forms.Form]:
        return self.final, *self.working

    def edit(self) -> Edit:
        final, same = self.final.edited(), self.final.cleaned_data["same"]
        if final.name != self.final.part.name and not same:
            self.summary = f"{_CORRECTED} to “{final.name}”"
        return correct_diagnosis(self.game, final, [row.edited() for row in self.working], same=same)

    def finish(self) -> str | None:
        return reverse("editor:old_names", args=[self.entry.id]) if self.summary else None

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        cited = [fact.id for fact in self.game.chart.facts if fact.kind in ("diagnosis", "assessment")]
        return {
            "findings": within(findings, "chart/diagnosis"),
            "report": report_of(self.game, cited),
            "mentions": len(old_mentions(self.game, _former_names(self.entry, self.base))),
        }


class OldNamesSheet(Sheet):
    template, section = "editor/old_names.html", "diagnosis"

    def __init__(self, entry: Entry, base: Revision, data: QueryDict | None) -> None:
        super().__init__(entry, base, data)
        found = old_mentions(self.game, _former_names(entry, base))
        self.mentions: dict[str, Mention] = {f"text-{number}": each for number, each in enumerate(found)}
        initial = {name: mention.text for name, mention in self.mentions.items()}
        self.form = forms.Form(data, initial=initial, use_required_attribute=False)
        self.form.fields |= {name: Text(label=mention.place) for name, mention in self.mentions.items()}

    def checked(self) -> Iterable[forms.Form]:
        return [self.form]

    def edit(self) -> Edit:
        typed = self.form.cleaned_data
        return put_texts(self.game, {self.mentions[name].id: typed[name] for name in self.form.changed_data})

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        rows = [
            (self.form[name], each, url_of(self.entry, each.path)) for name, each in self.mentions.items()
        ]
        findings = within(findings, "chart/diagnosis")
        return {"rows": rows, "findings": findings, "report": report_of(self.game, ())}


def _former_names(entry: Entry, base: Revision) -> list[str]:
    corrections = entry.revisions.filter(summary__startswith=_CORRECTED, number__lte=base.number)
    numbers = corrections.order_by("-number").values_list("number", flat=True)[:_CORRECTIONS_RECALLED]
    earlier = entry.revisions.filter(number__in=[number - 1 for number in numbers]).order_by("number")
    return [name for revision in earlier for name in revision.game.chart.diagnosis.names]
