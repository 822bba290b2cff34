"""One fact of the chart: its words, its passage, its measurements and its figures."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.urls import reverse

from medgame.clinical.numbers import unsourced
from medgame.editing.facts import new_fact, put_fact, remove_fact, uses
from medgame.editing.settling import Edit
from medgame.story.chart import Fact, FactKind, Flag, Measurement, VitalSign
from medgame.web.editor.checking import Shown, within
from medgame.web.editor.fields import Choice, PartForm, Text
from medgame.web.editor.links import url_of
from medgame.web.editor.report import report_of
from medgame.web.editor.rows import Rows
from medgame.web.editor.sheets.figures import Figures
from medgame.web.editor.sheets.scene_rows import MOST_STEPS
from medgame.web.editor.sheets.sheet import Gone, Sheet
from medgame.web.library.models import Entry, Revision


class FactForm(PartForm[Fact]):
    text = Text(label="What the chart shows")
    kind = Choice(FactKind)
    phase = forms.IntegerField(min_value=0, max_value=MOST_STEPS, help_text="0 on arrival, then 1, 2…")
    source = Text(max_length=None, help_text="Select it in the report, or quote it here word for word.")
    near = forms.IntegerField(label="Near", widget=forms.HiddenInput, required=False)
    told_in = Choice(label="Tell it in a scene", blank="No", help_text="Adds a line for the narrator.")

    def __init__(self, fact: Fact, data: QueryDict | None, report: str, *, new: bool) -> None:
        super().__init__(fact, data, "fact", new=new)
        self._report, self.span = report, (fact.start, fact.end)
        self.initial.update(source=report[fact.start : fact.end], near=fact.start)

    def clean_source(self) -> str:
        from medgame.designer.model.quotes import Quotes

        quote: str = self.cleaned_data["source"]
        if {"source", "near"} & set(self.changed_data):
            near = str(self["near"].data or "")
            span = Quotes(self._report).find(quote, int(near) if near.isdecimal() and len(near) < 10 else 0)
            if span is None:
                raise forms.ValidationError("The report has no such passage. Quote whole words, unbroken.")
            self.span = span
        return quote


class MeasurementForm(PartForm[Measurement]):
    name = Text(short=True)
    value_given = Text(short=True, label="Value")
    unit = Text(short=True, required=False, label="Unit")
    flag = Choice(Flag, blank="None", label="Flag")
    reference = Text(short=True, required=False, label="Reference range")
    vital = Choice(VitalSign, blank="No", label="On the monitor as")

    def __init__(self, measurement: Measurement | None, data: QueryDict | None, key: str) -> None:
        super().__init__(measurement or Measurement(name="", value=""), data, key, new=measurement is None)
        self.initial["value_given"] = self.part.value

    def hold_to(self, passage: str) -> None:
        if self.is_valid() and "value_given" in self.changed_data:
            for number in unsourced(self.value("value_given"), passage)[:1]:
                self.add_error("value_given", f"The passage does not give {number:g}.")


class FactSheet(Sheet):
    """`which` is a fact's id, or the span of the passage for a new one."""

    template, section = "editor/fact.html", "chart"

    def __init__(
        self,
        entry: Entry,
        base: Revision,
        data: QueryDict | None,
        which: str | tuple[int, int],
        upload: "UploadedFile[bytes] | None",
    ) -> None:
        super().__init__(entry, base, data)
        self.new, self.removing = isinstance(which, tuple), bool(data and "remove" in data)
        facts = self.game.chart.facts_by_id()
        if not (fact := new_fact(self.game, *which) if isinstance(which, tuple) else facts.get(which)):
            raise Gone("That fact is no longer in the game.", "editor:chart")
        self.fact = fact
        self.form = FactForm(fact, data, self.game.case.text, new=self.new)
        scenes = {s.id: self.names.place(f"scenes/{s.id}") for s in self.game.storyline.main_scenes()}
        self.form.offer("told_in", {"": "No"} | scenes)
        rows = Rows(data, {"measurements": fact.measurements}, MeasurementForm)
        self.measurements, self.blanks = rows.of("measurements"), {"measurement": rows.blank}
        self.figures = Figures(entry, fact, data, upload)

    def checked(self) -> Iterable[forms.Form]:
        if self.removing:
            return []
        for row in self.measurements if self.form.is_valid() else ():
            row.hold_to(self.game.case.text[slice(*self.form.span)])
        return self.form, *self.measurements, *self.figures.checked()

    def edit(self) -> Edit:
        if self.removing:
            return remove_fact(self.game, self.fact.id)
        start, end = self.form.span
        self.fact = self.form.edited(
            id=new_fact(self.game, start, end).id if self.new else self.fact.id,
            start=start,
            end=end,
            measurements=[row.edited(value=row.value("value_given")) for row in self.measurements],
            figures=self.figures.edited(),
        )
        return put_fact(self.game, self.fact, self.form.value("told_in") or "")

    def finish(self) -> str:
        if self.removing:
            return reverse("editor:chart", args=[self.entry.id])
        return url_of(self.entry, f"facts/{self.fact.id}")

    def context(self, findings: list[Shown]) -> dict[str, Any]:
        used = list(uses(self.game, self.fact.id))
        return {
            "findings": within(findings, f"facts/{self.fact.id}", *(path for path, _ in used)),
            "uses": [(self.names.place(path), url_of(self.entry, path), text) for path, text in used],
            "report": report_of(self.game, [self.fact.id]),
        }
