from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from medgame.web.accounts.models import Role, User
from medgame.web.classroom.access import versions_of
from medgame.web.classroom.models import Assignment, Classroom, Counting, Extension, Mode
from medgame.web.library.models import Version
from medgame.web.library.text import storable

_MOST_ATTEMPTS = 100
_YEARS = range(2000, 2200)


class ClassForm(forms.Form):
    name = forms.CharField(label="Name of the class", max_length=150)


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Class code",
        max_length=300,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class CoTeacherForm(forms.Form):
    teacher = forms.ModelChoiceField(User.objects.none(), label="Add a co-teacher", empty_label="Choose…")

    def __init__(self, data: Any, classroom: Classroom) -> None:
        super().__init__(data)
        field: Any = self.fields["teacher"]
        others = User.objects.filter(role=Role.TEACHER, is_active=True).exclude(classes_taught=classroom)
        field.queryset = others.order_by("name")
        field.label_from_instance = lambda user: f"{user.name} ({user.username})"


class _DueField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        due = super().to_python(value)
        if due and due.year not in _YEARS:
            raise forms.ValidationError("Check the year.")
        return due


class _DueForm(forms.ModelForm):  # type: ignore[type-arg]
    """A time is read in the zone that the form named, even if the browser has since moved to another."""

    zone = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, request: HttpRequest, instance: Assignment | Extension) -> None:
        super().__init__(request.POST if request.method == "POST" else None, instance=instance)
        shown = self.data.get("zone")
        self._zone = (
            shown if shown and shown in available_timezones() else timezone.get_current_timezone_name()
        )
        self.initial["zone"] = self._zone
        due = self.fields["due"]
        due.help_text = (
            f"{due.help_text} In {self._zone.replace('_', ' ')} time; students see it in their own."
        )

    def full_clean(self) -> None:
        with timezone.override(self._zone):
            super().full_clean()


class AssignmentForm(_DueForm):
    version = forms.ModelChoiceField(Version.objects.none(), label="Game", empty_label="Choose…")
    title = forms.CharField(
        max_length=200, required=False, help_text="Students see it. Leave it empty for the game's own title."
    )
    mode = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices=[
            (
                Mode.GRADED,
                "Graded: it counts in the gradebook, and an attempt must be finished before the next",
            ),
            (Mode.PRACTICE, "Practice: it does not count, and students may start again at any point"),
        ],
    )
    due = _DueField(required=False, help_text="Optional.")
    accepts_late = forms.BooleanField(required=False, label="Accept work after the due date, marked as late")
    attempt_limit = forms.IntegerField(
        label="Attempts allowed",
        min_value=1,
        max_value=_MOST_ATTEMPTS,
        required=False,
        help_text="Leave it empty for no limit.",
    )
    counting = forms.ChoiceField(
        label="Which attempt counts",
        widget=forms.RadioSelect,
        choices=Counting.choices,
        help_text="Each attempt shows the answers, so only the first measures what a student knew.",
    )

    class Meta:
        model = Assignment
        fields = ("version", "title", "mode", "due", "accepts_late", "attempt_limit", "counting")

    def __init__(self, request: HttpRequest, instance: Assignment, teacher: User) -> None:
        super().__init__(request, instance)
        if instance.id:
            del self.fields["version"]
            if instance.attempts.exists():
                self.fields["mode"].disabled = True
                self.fields["mode"].help_text = "This is fixed, now that students have begun."
                self.fields["counting"].help_text += " Changing this also changes the marks given so far."
        else:
            field: Any = self.fields["version"]
            field.queryset, self.initial["version"] = versions_of(teacher), request.GET.get("version")
            field.label_from_instance = lambda it: (
                f"{it.entry.title} · {it.entry.diagnosis} · version {it.number}"
            )

    def clean_due(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["due"]
        if due and due < timezone.now() and not self.instance.id:
            raise forms.ValidationError("That time has passed.")
        return due

    def clean_title(self) -> str:
        version = self.instance.version if self.instance.id else self.cleaned_data.get("version")
        if version is None:
            return str(self.cleaned_data["title"])
        title: str = self.cleaned_data["title"] or storable(version.game.storyline.title)[:200]
        if fault := giveaway(title, version):
            raise forms.ValidationError(fault)
        if self.instance.classroom.assignments.exclude(id=self.instance.id).filter(title=title).exists():
            raise forms.ValidationError(f"This class already has “{title}”. Give this one another title.")
        return title


def giveaway(title: str, version: Version) -> str | None:
    from medgame.checks.spoilers import spoiler_in

    name = spoiler_in(title, version.game.chart)
    return name and f"The title gives the diagnosis away (“{name}”). Choose another."


class ExtensionForm(_DueForm):
    due = _DueField(label="Due for this student", required=False, help_text="Leave it empty for the class's.")
    extra_attempts = forms.IntegerField(min_value=0, max_value=_MOST_ATTEMPTS)

    class Meta:
        model = Extension
        fields = ("due", "extra_attempts")

    def __init__(self, request: HttpRequest, instance: Extension) -> None:
        super().__init__(request, instance)
        self.fields["due"].disabled = instance.assignment.due is None
        self.fields["extra_attempts"].disabled = instance.assignment.attempt_limit is None
        if instance.assignment.graded and instance.assignment.counting == Counting.FIRST:
            self.fields["extra_attempts"].help_text = "They cannot change the mark, since the first counts."

    def clean_due(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["due"]
        usual = self.instance.assignment.due
        if due and usual and due < usual:
            raise forms.ValidationError("That is earlier than the class's due date.")
        return due

    def clean_extra_attempts(self) -> int:
        extra: int = self.cleaned_data["extra_attempts"]
        assignment = self.instance.assignment
        due = self.cleaned_data.get("due") or assignment.due
        if extra > self.instance.extra_attempts and due and due < timezone.now():
            if not assignment.accepts_late:
                raise forms.ValidationError("It has closed, so give a new date too.")
            if assignment.graded and assignment.counting != Counting.FIRST:
                raise forms.ValidationError("An attempt begun late would not count, so give a new date too.")
        return extra
