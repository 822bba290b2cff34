"""The library's small forms."""

from typing import Any

from django import forms

from medgame.web.accounts.models import Role, User
from medgame.web.library import specialties
from medgame.web.library.models import Entry, Status

ARCHIVED = "archived"


class FilterForm(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "Title or diagnosis"}),
    )
    specialty = forms.ChoiceField(required=False, choices={"": "Any specialty", **specialties.CHOICES})
    status = forms.ChoiceField(
        required=False, choices=[("", "Any status"), *Status.choices, (ARCHIVED, "Archived")]
    )


class SourceForm(forms.Form):
    text = forms.CharField(
        label="Paste the case",
        required=False,
        help_text="One patient’s story, from presentation to diagnosis. A whole article will do.",
        widget=forms.Textarea({"rows": 10}),
    )
    file = forms.FileField(
        label="Or drop a file",
        required=False,
        allow_empty_file=True,
        help_text="PDF, Word, text, Markdown, HTML or JATS XML; or many cases in CSV, Excel or JSON.",
    )

    def clean(self) -> None:
        text, file = self.cleaned_data.get("text"), self.cleaned_data.get("file")
        if text and file:
            raise forms.ValidationError("Give either text or a file. To use the file, clear the text first.")
        if not (text or file or self.errors):
            raise forms.ValidationError("Paste a case, or choose a file.")


class GameFileForm(forms.Form):
    file = forms.FileField(
        label="Game file", help_text="A zip of the game’s folder, or its game.json. You can drop it here."
    )


class SpecialtyForm(forms.Form):
    specialty = forms.ChoiceField(choices=specialties.CHOICES)


class _Colleagues(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: User) -> str:
        return f"{obj.name} ({obj.username})"


class SharingForm(forms.Form):
    def __init__(self, entry: Entry, data: Any = None) -> None:
        super().__init__(data)
        teachers = User.objects.filter(role=Role.TEACHER, is_active=True).exclude(id=entry.owner_id)
        self.fields["colleagues"] = _Colleagues(
            teachers.order_by("name"),
            required=False,
            initial=entry.shared_with.all(),
            help_text="They can review, edit, sign off, assign and download it.",
            widget=forms.CheckboxSelectMultiple,
        )
