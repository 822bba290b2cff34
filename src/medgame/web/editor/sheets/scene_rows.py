"""The forms for the parts of a scene."""

from django import forms
from django.http import QueryDict

from medgame.editing import Names
from medgame.editing.ids import Ids
from medgame.editing.story import new_scene
from medgame.story.cast import NARRATOR
from medgame.story.storyline import Decision, DecisionKind, Grade, Line, Mood, Option, Scene, Topic
from medgame.web.editor.checking import Shown
from medgame.web.editor.fields import Choice, Lines, PartForm, Picks, Text, Tick
from medgame.web.editor.rows import RowList

MOST_STEPS = 999


class SceneForm(PartForm[Scene]):
    title = Text(short=True)
    location = Choice()
    phase = forms.IntegerField(
        min_value=0,
        max_value=MOST_STEPS,
        required=False,
        help_text="Options reveal no later fact.",
    )


class SceneRow(PartForm[Scene]):
    """A scene or a detour in a list of them."""

    title = Text(short=True)
    findings: list[Shown] = []

    def __init__(self, scene: Scene | None, data: QueryDict | None, key: str) -> None:
        blank = Scene(id="new", title="", location="new", lines=[])
        super().__init__(scene or blank, data, key, new=scene is None)

    def scene(self, ids: Ids, near: Scene) -> Scene:
        return new_scene(ids, self.value("title"), near) if self.new else self.edited()


class ReplyForm(PartForm[Line]):
    speaker = Choice()
    mood = Choice(Mood)
    text = Text(
        label="Spoken reply", required=False, help_text="Without one, the facts are shown as charted."
    )
    added = Tick()

    def __init__(self, line: Line | None, data: QueryDict | None, key: str, names: Names) -> None:
        super().__init__(line or Line(speaker=NARRATOR, text=""), data, key, new=line is None)
        self.offer("speaker", names.speakers)


class LineForm(ReplyForm):
    text = Text()
    facts = Picks("facts")
    if_chosen = Picks("options", label="Said only if one of these was chosen")
    unless_chosen = Picks("options", label="Not said if one of these was chosen")
    findings: list[Shown] = []

    def __init__(self, line: Line | None, data: QueryDict | None, key: str, names: Names) -> None:
        super().__init__(line, data, key, names)
        self.offer("facts", names.facts)
        self.offer("if_chosen", names.options)
        self.offer("unless_chosen", names.options)

    def allow(self, offered: set[str]) -> None:
        """A line can only recall a choice that came before it."""
        for name in ("if_chosen", "unless_chosen") if self.is_valid() else ():
            if not offered.issuperset(self.value(name)):
                self.add_error(name, "The learner has not met that choice by the time this line is said.")
        if self.is_valid() and set(self.value("if_chosen")) & set(self.value("unless_chosen")):
            self.add_error("unless_chosen", "The same choice is in both lists.")


class DecisionForm(PartForm[Decision]):
    asked = Tick(label="This scene has a decision")
    prompt = Text()
    kind = Choice(DecisionKind)
    topic = Choice(Topic)
    limit = forms.IntegerField(
        min_value=1,
        max_value=999,
        required=False,
        label="Most picks or requests",
        help_text="Empty for no limit.",
    )
    scored = Tick()
    needs = Picks("facts", label="Facts that the answer rests on")

    def __init__(self, scene: Scene, data: QueryDict | None, names: Names, *, scored: bool) -> None:
        blank = Decision(id="new", kind="single", topic="management", prompt="", scored=scored, options=[])
        super().__init__(scene.decision or blank, data, "decision", new=scene.decision is None)
        self.initial["asked"] = not self.new
        self.offer("needs", names.facts)


class OptionForm(PartForm[Option]):
    text = Text(label="Option")
    grade = Choice(Grade)
    critical = Tick(label="Critical: leaving it out scores 0")
    team = Tick()
    feedback = Text()
    debrief = Text(required=False, help_text="Reasoning that would name the diagnosis too early.")
    facts = Picks("facts", label="Facts revealed")
    synonyms = Lines()
    findings: list[Shown] = []
    detours: RowList[SceneRow]

    def __init__(self, option: Option | None, data: QueryDict | None, key: str, names: Names) -> None:
        blank = Option(id="new", text="", grade="poor", feedback="")
        super().__init__(option or blank, data, key, new=option is None)
        self.offer("facts", names.facts)
        self.reply = ReplyForm(self.part.reply, data, f"{key}-reply", names)

    @property
    def wants_attention(self) -> bool:
        posted = (self, self.reply, *self.detours) if self.is_bound else ()
        return self.new or bool(self.findings) or any(form.has_changed() for form in posted)

    def option(self, ids: Ids, scene: Scene) -> Option:
        name = ids.new("o", scene.id, self.value("text")) if self.new else self.part.id
        return self.edited(
            id=name, reply=self._reply(), detour=[row.scene(ids, scene) for row in self.detours]
        )

    def _reply(self) -> Line | None:
        """It tells the facts that its option reveals."""
        if not self.reply.value("text") and (self.reply.new or "text" in self.reply.changed_data):
            return None
        had, has = [] if self.reply.new else self.part.facts, self.value("facts")
        kept = [fact for fact in self.reply.part.facts if fact in has or fact not in had]
        return self.reply.edited(facts=kept + [fact for fact in has if fact not in had + kept])
