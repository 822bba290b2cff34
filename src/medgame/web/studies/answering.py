"""What a participant fills in."""

from typing import Any

from django import forms

from medgame.web.studies.design import RATINGS, SCALE, shuffled
from medgame.web.studies.models import Participant

_UNKNOWN = "unknown"


class QuizForm(forms.Form):
    """An option's value is its place on the page, so nothing sent tells which is right."""

    def __init__(self, data: Any, participant: Participant, when: str) -> None:
        super().__init__(data)
        study, self._orders = participant.study, []
        for number, question in enumerate(study.questions.all(), 1):
            key = f"{study.seed} {participant.pseudonym} {when} {number}"
            order = shuffled(range(len(question.options)), key)
            self._orders.append(order)
            self.fields[f"q{number}"] = forms.ChoiceField(
                label=f"{number}. {question.prompt}",
                choices=[*enumerate(question.options[place] for place in order), (_UNKNOWN, "I don't know")],
                widget=forms.RadioSelect,
                error_messages={"required": "Choose an answer, or “I don't know”."},
            )

    def answers(self) -> list[int | None]:
        given = (self.cleaned_data[name] for name in self.fields)
        return [
            None if at == _UNKNOWN else order[int(at)] for at, order in zip(given, self._orders, strict=True)
        ]


class RatingForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for rating in RATINGS:
            ends = {SCALE[0]: rating.lowest, SCALE[-1]: rating.highest}
            self.fields[rating.key] = forms.TypedChoiceField(
                label=rating.question,
                coerce=int,
                choices=[(point, f"{point}: {ends[point]}" if point in ends else point) for point in SCALE],
                widget=forms.RadioSelect,
                error_messages={"required": "Choose from 1 to 5."},
            )
