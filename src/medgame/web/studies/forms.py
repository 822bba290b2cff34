"""What a teacher fills in to design a study."""

from importlib.resources import files
from typing import Any

from django import forms
from django.db.models import Q

from medgame.web.accounts.models import User
from medgame.web.classroom.access import versions_of
from medgame.web.library.models import Version
from medgame.web.studies.design import Design
from medgame.web.studies.models import Question, Study

MOST_CASES = 20
MOST_QUESTIONS = 100
_MOST_WRONG = 9
_DESIGNS = [
    (Design.PARALLEL, "One condition for each student. This can show which condition teaches most."),
    (Design.CROSSOVER, "All three, in random order. This compares ratings with fewer students."),
]


class _GamesField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, version: Version) -> str:
        return f"{version.entry.title} ({version.entry.diagnosis}), version {version.number}"


class StudyForm(forms.Form):
    title = forms.CharField(max_length=200, help_text="Students see it, so name no diagnosis.")
    design = forms.ChoiceField(choices=_DESIGNS, widget=forms.RadioSelect)
    games = _GamesField(
        Version.objects.none(),
        label="Cases",
        widget=forms.CheckboxSelectMultiple,
        help_text="Published games. Each gives its report, its text game and its multimodal game.",
        error_messages={"required": "Choose at least one case."},
    )
    consent = forms.CharField(
        label="Consent text",
        max_length=20_000,
        widget=forms.Textarea({"rows": 12}),
        help_text="Add how long it takes, whom to contact and your ethics approval, or paste your own text.",
    )

    def __init__(self, data: Any, teacher: User, study: Study) -> None:
        chosen = list(study.cases.values_list("version", flat=True)) if study.id else []
        consent = study.consent or (files(__package__) / "consent.txt").read_text("utf-8")
        initial = {"title": study.title, "design": study.design, "games": chosen, "consent": consent}
        super().__init__(data, initial=initial)
        self.study = study
        offered = Version.objects.filter(Q(id__in=versions_of(teacher).values("id")) | Q(id__in=chosen))
        self.offered = offered.select_related("entry").defer("content").order_by("entry__title", "id")
        games = self.fields["games"]
        assert isinstance(games, _GamesField)
        games.queryset = self.offered

    def clean_games(self) -> list[Version]:
        versions = list(self.cleaned_data["games"])
        if len(versions) > MOST_CASES:
            raise forms.ValidationError(f"Choose at most {MOST_CASES} cases.")
        if len({version.entry_id for version in versions}) < len(versions):
            raise forms.ValidationError("Choose only one version of each game.")
        for version in versions:
            if not version.game.assets:
                raise forms.ValidationError(
                    f"“{version.entry.title}” has no pictures or sound, so its two games would be the same."
                )
        return versions

    def save(self) -> None:
        study, given = self.study, self.cleaned_data
        study.title, study.design, study.consent = given["title"], given["design"], given["consent"]
        study.save()
        study.cases.all().delete()
        for number, version in enumerate(given["games"], 1):
            study.cases.create(version=version, number=number)


class QuestionForm(forms.Form):
    prompt = forms.CharField(label="Question", max_length=4000, widget=forms.Textarea({"rows": 3}))
    right = forms.CharField(label="Right answer", max_length=500)
    wrong = forms.CharField(
        label="Wrong answers",
        max_length=500 * _MOST_WRONG,
        widget=forms.Textarea({"rows": 4}),
        help_text="One on each line, unnumbered. Students see them shuffled, with “I don't know” added.",
    )

    def __init__(self, data: Any, question: Question) -> None:
        right, *wrong = question.options or [""]
        super().__init__(data, initial={"prompt": question.prompt, "right": right, "wrong": "\n".join(wrong)})
        self.question = question

    def clean_wrong(self) -> list[str]:
        wrong = [line.strip() for line in self.cleaned_data["wrong"].splitlines() if line.strip()]
        if len(wrong) > _MOST_WRONG:
            raise forms.ValidationError(f"Give at most {_MOST_WRONG} wrong answers.")
        every = [self.cleaned_data.get("right", ""), *wrong]
        if len({" ".join(answer.casefold().split()) for answer in every}) < len(every):
            raise forms.ValidationError("Two of the answers are the same.")
        return wrong

    def save(self) -> None:
        given = self.cleaned_data
        self.question.prompt, self.question.options = given["prompt"], [given["right"], *given["wrong"]]
        self.question.save()
