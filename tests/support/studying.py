"""Studies and plays for a database, and a student who takes a study's steps. Django must be loaded."""

from lxml import html

from medgame.play.attempt import Ask, Choose
from medgame.story.plan import Asset
from medgame.web.classroom.recording import record
from medgame.web.classroom.sitting import sitting_for
from medgame.web.studies.design import RATINGS
from support.classes import class_of
from support.furniture import client_of, entry_of, person, published
from support.playing import FINISH, SKIP
from support.samples import sample

QUIZ = {
    "Which test comes first in chest pain?": ["An electrocardiogram", "A treadmill test", "A barium swallow"],
    "Which marker shows myocardial injury?": ["Troponin", "Amylase", "Ferritin"],
}


def page_of(response):
    assert response.status_code == 200
    return html.fromstring(response.content.decode())


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def students(count, name="student"):
    return [person(f"{name}{number}", "student") for number in range(count)]


def version_with_media(owner):
    game = sample()
    game.assets = {"t1": Asset(file="assets/room.svg", media_type="image/svg+xml", made_by="test")}
    return published(entry_of(owner, game))


def study_of(owner, members, design="crossover", cases=1, quiz=QUIZ):
    classroom = class_of(owner, *members)
    study = classroom.studies.create(
        title="Three ways", design=design, consent="It is voluntary.", state="open"
    )
    for number in range(1, cases + 1):
        study.cases.create(version=version_with_media(owner), number=number)
    for prompt, options in quiz.items():
        study.questions.create(prompt=prompt, options=options)
    return study


def play(attempt, decide):
    """Play through the classroom's own recorder. `decide(screen)` gives picks and confidence, or requests.

    It stops at the debrief, or when `decide` gives None.
    """
    with sitting_for(attempt.member.student, attempt.id).replaying() as replay:
        while not replay.over:
            screen, actions = replay.screen, [SKIP]
            if screen.kind in ("single", "multiple", "ranking", "enquiry"):
                if (answer := decide(screen)) is None:
                    break
                if screen.kind == "enquiry":
                    actions = [*(Ask(text=text) for text in answer), FINISH]
                else:
                    actions = [Choose(options=answer[0], confidence=answer[1])]
            for action in actions:
                if action.type != "ask" or replay.screen.open:
                    record(attempt, replay, action)
                    attempt.refresh_from_db(fields=["steps", "seconds", "acted_at", "percent", "finished_at"])
    return attempt


class Subject:
    """A student's browser on a study."""

    def __init__(self, study, student):
        self.study, self.student, self.client = study, student, client_of(student)
        self.url = f"/studies/{study.id}/take-part/"

    @property
    def page(self):
        return page_of(self.client.get(self.url))

    @property
    def participant(self):
        return self.study.participants.get(member__student=self.student)

    def consent(self, answer="agree", edition=0):
        self.client.post(f"/studies/{self.study.id}/consent/", {"answer": answer, "edition": edition})
        return self

    def withdraw(self):
        self.client.post(f"/studies/{self.study.id}/withdraw/")

    def send(self, **data):
        return self.client.post(self.url, {"step": self.page.xpath("//*[@name='step']/@value")[0]} | data)

    def quiz(self, *answers):
        labels = self.page.xpath("//label[input[@type='radio']]")
        chosen = [label.find("input") for label in labels if text_of(label) in answers]
        return self.send(**{radio.get("name"): radio.get("value") for radio in chosen})

    def meet(self):
        """Read the report, or start the game and have it marked as finished. Returns the condition."""
        period = self.participant.periods.filter(ratings__isnull=True).first()
        self.send()
        period.refresh_from_db()
        if period.attempt:
            period.attempt.finished_at = period.attempt.started_at
            period.attempt.save()
        else:
            self.send(read="")
        return period.condition

    def rate(self, *points):
        return self.send(**{rating.key: point for rating, point in zip(RATINGS, points, strict=True)})
