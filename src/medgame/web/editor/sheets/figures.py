"""A fact's figures. An upload is stored at once, so a mistake elsewhere in the form does not lose it."""

import re

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from medgame.errors import GameError
from medgame.story.chart import Fact, Figure
from medgame.story.game_file import replace_file
from medgame.web.editor.fields import PartForm, Text
from medgame.web.editor.rows import Rows
from medgame.web.library.models import Entry

_ALT = "What the picture shows"
_ALT_HELP = "For a learner who cannot see it. Describe what is seen, and do not name the diagnosis."
_STORED = re.compile(r"assets/([0-9a-f]{20})\.(?:png|jpg|webp)")


class FigureForm(PartForm[Figure]):
    file = forms.CharField(label="Picture", widget=forms.HiddenInput)
    alt = Text(label=_ALT, help_text=_ALT_HELP)

    def __init__(self, figure: Figure | None, data: QueryDict | None, key: str) -> None:
        super().__init__(figure or Figure(file="assets/new.png", alt=""), data, key, new=figure is None)

    @property
    def file_name(self) -> str:
        file = str(self["file"].value())
        return (file if _STORED.fullmatch(file) else self.part.file).removeprefix("assets/")

    def clean_file(self) -> str:
        file: str = self.cleaned_data["file"]
        if "file" in self.changed_data and not _STORED.fullmatch(file):
            raise forms.ValidationError("Attach the picture again.")
        return file


class UploadForm(forms.Form):
    picture = forms.FileField(
        label="Attach a picture",
        required=False,
        help_text="PNG, JPEG or WebP. Metadata is removed. Check that no name or number can be read.",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )
    alt = Text(label=_ALT, help_text=_ALT_HELP, required=False)


class Figures:
    def __init__(
        self, entry: Entry, fact: Fact, data: QueryDict | None, upload: "UploadedFile[bytes] | None"
    ) -> None:
        fault = ""
        if data is not None and upload is not None:
            try:
                data = _with_row(data, _store(entry, upload))
            except GameError as error:
                fault = str(error)
        self.rows = Rows(data, {"figures": fact.figures}, FigureForm).of("figures")
        self.upload = UploadForm(data)
        if self.upload.is_valid() and (fault or self.upload.cleaned_data["alt"]):
            self.upload.add_error("picture", fault or "Choose the picture that you described.")

    def checked(self) -> list[forms.Form]:
        return [self.upload, *self.rows]

    def edited(self) -> list[Figure]:
        """A picture that is attached again takes its new description."""
        return list({figure.file: figure for figure in (row.edited() for row in self.rows)}.values())


def _store(entry: Entry, upload: "UploadedFile[bytes]") -> str:
    from medgame.export.figure import MAX_BYTES, clean_figure

    file, content = clean_figure(upload.read(MAX_BYTES + 1), upload.name or "The file")
    (entry.folder / "assets").mkdir(parents=True, exist_ok=True)
    replace_file(entry.folder / file, content)
    return file


def _with_row(data: QueryDict, file: str) -> QueryDict:
    """The form as if the stored picture had been one of its rows."""
    key, data = f"new{int(file[7:19], 16)}", data.copy()
    data.appendlist("figures", key)
    data[f"{key}-file"], data[f"{key}-alt"], data["alt"] = file, str(data.get("alt", "")), ""
    return data
