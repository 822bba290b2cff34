"""Play as a pure function: a game, an attempt and an action give the next attempt, and an attempt a view."""

import math
from collections.abc import Iterable, Iterator

from medgame.play.attempt import Action, Ask, Attempt, Choose, PlayError, Step
from medgame.play.course import Course
from medgame.play.feedback import Result
from medgame.play.scoring import score
from medgame.play.script import Script
from medgame.play.view import ActCard, ChartView, Ending, Interview, Question, Said, View
from medgame.story.game import Game


class Rules:
    """The rules of one game. It keeps nothing of any attempt, so one instance serves a whole class."""

    def __init__(self, game: Game) -> None:
        self.script = Script(game)

    def begin(self, seed: int) -> Attempt:
        return Attempt(game=self.script.fingerprint, seed=seed)

    def act(self, attempt: Attempt, action: Action) -> Attempt:
        """Return the attempt with the action added. A list of requests adds one action for each."""
        taken = list(self.replay(attempt).act(action))
        return attempt.model_copy(update={"actions": [*attempt.actions, *taken]})

    def view(self, attempt: Attempt) -> View:
        return self.replay(attempt).view()

    def replay(self, attempt: Attempt) -> "Replay":
        if attempt.game != self.script.fingerprint:
            raise PlayError("The game has been edited since this attempt began, so the attempt cannot go on.")
        replay = Replay(self.script, attempt.seed)
        for action in attempt.actions:
            replay.take(action)
        return replay


class Replay:
    """An attempt that moves on in place, so that an action costs the same however many came before it."""

    def __init__(self, script: Script, seed: int) -> None:
        self._script = script
        self.course = Course(script, seed)
        self._screens = self.course.screens()
        self.screen = next(self._screens)
        self.step = 0
        self._known_before = 0

    @property
    def over(self) -> bool:
        return isinstance(self.screen, Ending)

    def act(self, action: Action) -> Iterator[Action]:
        """Take a learner's action, and yield each action to be stored for it as soon as it is taken."""
        if not (isinstance(action, Ask) and (enquiry := self.course.enquiry)):
            self.take(action)
            yield action
            return
        for place, request in enumerate(enquiry.matcher.split(action.text)):
            if place and not (isinstance(self.screen, Interview) and self.screen.open):
                break
            matched = enquiry.matcher.match(request, {option.id for option in enquiry.picks})
            self.take(matched)
            yield matched

    def take(self, action: Action) -> None:
        """Take an action as it was stored."""
        if refusal := self._refusal(action):
            raise PlayError(refusal)
        self.step += 1
        self._known_before = len(self.course.known)
        self.screen = self._screens.send(action)
        while action.type == "skip" and isinstance(self.screen, Said | ActCard):
            self.screen = self._screens.send(Step(type="next"))

    def view(self) -> View:
        course = self.course
        return View(
            step=self.step,
            about=self._script.about,
            acts=course.acts,
            stage=course.stage,
            screen=self.screen,
            chart=ChartView(
                facts=[fact for fact in self._script.facts.values() if fact.id in course.known],
                fresh=list(course.known)[self._known_before :],
                differential=course.differential,
            ),
            log=course.log,
            percent=self.percent(result for result in course.results if self.over or not result.deferred),
        )

    def percent(self, results: Iterable[Result]) -> int:
        """What these results earn, out of the whole game."""
        earned = 0.0
        for result in results:
            if result.scored:
                earned += score(result.decision, result.picks)
        scored = self._script.scored
        return math.floor(100 * earned / scored + 0.5) if scored else 100 * self.over

    def _refusal(self, action: Action) -> str | None:
        screen, enquiry = self.screen, self.course.enquiry
        if isinstance(screen, Ending):
            return "The game is over."
        if isinstance(screen, Question):
            return _refused_choice(screen, action) if isinstance(action, Choose) else "Answer the decision."
        if not (isinstance(screen, Interview) and enquiry):
            return None if action.type in ("next", "skip") else "There is no decision to answer now."
        if not isinstance(action, Ask):
            return None if action.type == "finish" else "Make a request, or finish the enquiry."
        if action.option and action.option not in enquiry.options:
            return "The enquiry has no such option."
        return None if screen.open else "No requests are left."


def _refused_choice(question: Question, choice: Choose) -> str | None:
    picks = set(choice.options)
    if len(picks) < len(choice.options) or not picks <= {option.id for option in question.options}:
        return "Choose among the options offered, each at most once."
    fewest = question.limit if question.kind == "ranking" else 1
    if not fewest <= len(picks) <= question.limit:
        return f"Choose {fewest}." if fewest == question.limit else f"Choose from 1 to {question.limit}."
    return None
