"""Confirming a case and choosing how to make its game. Every choice comes from the server's offer."""

import hashlib
from dataclasses import dataclass
from typing import Any

from django import forms

from medgame.errors import CaseError
from medgame.story.case import Case
from medgame.web.library import offer

CASE_FIELDS = ("title", "text", "credit", "licence")
_SCREENED = ("title", "text", "objectives", "diagnosis")
_CONTEXT = 40
_LEVELS = {
    "preclinical": "Preclinical student: mechanisms",
    "clinical": "Clinical student: a safe new doctor’s reasoning",
    "resident": "Resident: trade-offs",
}
_LANGUAGES = {
    "en": "English",
    "ar": "Arabic",
    "bn": "Bengali",
    "zh": "Chinese",
    "nl": "Dutch",
    "fr": "French",
    "de": "German",
    "hi": "Hindi",
    "id": "Indonesian",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "fa": "Persian",
    "pl": "Polish",
    "pt": "Portuguese",
    "ru": "Russian",
    "es": "Spanish",
    "sw": "Swahili",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "vi": "Vietnamese",
}
DEFAULTS = {"level": "clinical", "language": "en", "images": offer.BUILTIN}


@dataclass(frozen=True)
class Suspect:
    """What may identify someone, with the words round it."""

    kind: str
    before: str
    text: str
    after: str


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\r", "\n")


class CaseForm(forms.Form):
    title = _Text(
        label="Title of the report",
        required=False,
        max_length=2_000,
        help_text="Learners see it only at the end, so it may name the diagnosis.",
    )
    text = _Text(
        label="Text of the case",
        help_text="Correct anything that was misread, and remove whatever is not about this patient.",
        widget=forms.Textarea({"rows": 20, "class": "report"}),
    )
    credit = _Text(label="Authors and journal", required=False, max_length=5_000)
    licence = _Text(required=False, max_length=5_000)
    designer = forms.ChoiceField(widget=forms.RadioSelect)
    level = forms.ChoiceField(label="Who will play", choices=_LEVELS, widget=forms.RadioSelect)
    images = forms.ChoiceField(label="Pictures", required=False)
    speech = forms.ChoiceField(required=False)
    video = forms.ChoiceField(label="Opening clips", required=False)
    diagnosis = _Text(required=False, max_length=200, help_text="Leave it empty to take it from the report.")
    objectives = _Text(
        label="Learning objectives",
        required=False,
        max_length=2_000,
        help_text="One a line. A model builds questions round them. The built-in designer only lists them.",
        widget=forms.Textarea({"rows": 3}),
    )
    language = forms.ChoiceField(label="Language of the story")
    confirmed = forms.CharField(required=False)
    """The digest of the suspects that the teacher was shown and accepted."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        choices = {"designer": {it.key: it.label for it in offer.designers()}}
        choices["language"] = _LANGUAGES if offer.models() else {"en": _LANGUAGES["en"]}
        for medium in offer.TOOLS:
            choices[medium] = {"": "None", **{it.key: it.label for it in offer.tools(medium)}}
        for name, offered in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices, field.initial = offered, next(iter(offered))

    def suspects(self) -> list[Suspect]:
        from medgame.readers.identifiers import find_identifiers

        return [
            Suspect(it.kind, text[max(it.start - _CONTEXT, 0) : it.start], it.text, text[it.end :][:_CONTEXT])
            for text in (self[name].value() or "" for name in _SCREENED)
            for it in find_identifiers(text)
        ]

    def suspects_digest(self) -> str:
        found = sorted({suspect.text for suspect in self.suspects()})
        return hashlib.sha256("\n".join(found).encode()).hexdigest() if found else ""

    def clean(self) -> None:
        from medgame.designer.suitability import require_patient_case

        chosen = self.cleaned_data
        if chosen.get("video") and not chosen.get("images"):
            self.add_error("video", "A clip starts from a picture, so choose pictures too.")
        if chosen.get("designer") == offer.OFFLINE and chosen.get("language", "en") != "en":
            self.add_error("language", "The built-in designer writes only in English. Choose a model.")
        if "text" in chosen:
            try:
                require_patient_case(Case(id="", text=chosen["text"]))
            except CaseError as error:
                self.add_error("text", str(error))
        if self.suspects_digest() not in ("", chosen.get("confirmed")):
            raise forms.ValidationError("Remove what may identify someone, or confirm that it may be used.")


def without_identifiers(data: Any) -> Any:
    """The posted form, with each identifier that screening finds replaced by its kind."""
    from medgame.readers.identifiers import find_identifiers

    data = data.copy()
    for name in _SCREENED:
        text, kept, reached = data.get(name, ""), [], 0
        for found in find_identifiers(text):
            kept += [text[reached : found.start], f"[{found.kind}]"]
            reached = found.end
        data[name] = "".join([*kept, text[reached:]])
    return data
