"""Form fields that can tell a teacher's change from what a browser does to text on its own."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar, get_args

from django import forms
from django.forms.utils import flatatt
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from medgame.editing.names import field_label, value_label
from medgame.story.data import Data

LONGEST_TEXT = 10_000
D = TypeVar("D", bound=Data)


class Text(forms.CharField):
    def __init__(self, *, short: bool = False, **options: Any) -> None:
        self.short = short
        options.setdefault("max_length", LONGEST_TEXT)
        widget = forms.TextInput() if short else forms.Textarea({"rows": 2, "cols": False})
        widget.attrs["dir"] = "auto"
        super().__init__(widget=widget, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """No `maxlength`, with which a browser cuts a pasted text without a word."""
        return {}

    def to_python(self, value: Any) -> Any:
        text = str(value or "").replace("\0", "\ufffd").replace("\r\n", "\n").replace("\r", "\n")
        return (text.replace("\n", "") if self.short else text).strip()

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(self.to_python(self.prepare_value(initial)) != self.to_python(data))


class Lines(Text):
    """A list, with one item on each line."""

    def __init__(self, help_text: str = "One on each line.", **options: Any) -> None:
        super().__init__(required=False, help_text=help_text, max_length=5 * LONGEST_TEXT, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, super().clean(value).split("\n")))))


class Tick(forms.BooleanField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


class Menu(forms.Select):
    """Django renders a template for each entry, which is much of the time of a scene's page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        entries = ((key, " selected" if key == value else "", label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', entries)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class Choice(forms.TypedChoiceField):
    """One of a `Literal`'s values. With `blank`, the label of no choice, it may be None."""

    widget = Menu

    def __init__(self, literal: object = None, blank: str = "", **options: Any) -> None:
        choices = [("", blank)] if blank else []
        choices += [(value, value_label(value)) for value in get_args(literal)]
        super().__init__(choices=choices, required=not blank, empty_value=None, **options)


class Chips(forms.SelectMultiple):
    """Only what is picked is drawn. A dialog that the page's fields share offers the rest."""

    template_name = "editor/chips.html"
    use_fieldset = True
    known: Mapping[str, str] = {}

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chips = [(each, self.known.get(each, "(missing)")) for each in value or []]
        return {"name": name, "chips": chips, "picker": self.attrs["picker"]}


class Picks(forms.MultipleChoiceField):
    """Some of the game's facts, or of its options."""

    def __init__(self, picker: str, **options: Any) -> None:
        super().__init__(required=False, widget=Chips({"picker": picker}), **options)

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(super().to_python(value) or []))

    def valid_value(self, value: str) -> bool:
        return value in self.widget.known


class PartForm(forms.Form, Generic[D]):
    """Some fields of one part. Those that were not touched keep their exact value."""

    use_required_attribute = False

    def __init__(self, part: D, data: QueryDict | None, prefix: str, *, new: bool = False) -> None:
        super().__init__(data, prefix=prefix, initial=dict(part))
        self.part, self.new = part, new
        for name, field in self.fields.items():
            field.label = field.label or field_label(name)

    def offer(self, name: str, known: Mapping[str, str]) -> None:
        """Give a field the choices that this game has."""
        field = self.fields[name]
        if isinstance(field, Picks):
            field.widget.known = known
        elif isinstance(field, Choice):
            held = self.initial.get(name)
            missing = [(held, "(missing)")] if held and held not in known else []
            field.choices = [*known.items(), *missing]

    def clean(self) -> dict[str, Any] | None:
        """A fault that the part already had is for the checks to report. It does not stop another edit."""
        for name in set() if self.new else self.errors.keys() - self.changed_data:
            del self.errors[name]
        return self.cleaned_data

    def value(self, name: str) -> Any:
        return self.cleaned_data.get(name) if name in self.changed_data else self.initial.get(name)

    def edited(self, **others: Any) -> D:
        names = [name for name in self.changed_data if name in type(self.part).model_fields]
        return self.part.model_copy(update={name: self.cleaned_data[name] for name in names} | others)


def all_valid(checked: Iterable[forms.Form]) -> bool:
    """Every form is checked, so that the page shows all mistakes at once."""
    return not [form for form in checked if not form.is_valid()]
