import secrets
from statistics import fmean

from django.db import models
from django.urls import reverse

from medgame.web.classroom.models import Attempt, Classroom, Membership
from medgame.web.library.models import Version
from medgame.web.studies.design import RATINGS, Condition, Design, Order, arm_of


class State(models.TextChoices):
    DRAFT = "draft"
    OPEN = "open"
    CLOSED = "closed"


class Status(models.TextChoices):
    DECLINED = "declined"
    ENROLLED = "enrolled"
    WITHDRAWN = "withdrawn"


def new_seed() -> str:
    return secrets.token_hex(16)


class Study(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="studies")
    title = models.CharField(max_length=200)
    design = models.CharField(max_length=16, choices=Design, default=Design.PARALLEL)
    consent = models.TextField()
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT)
    seed = models.CharField(max_length=32, default=new_seed)
    edition = models.PositiveIntegerField(default=0)
    """Rises with each edit, so that nobody consents to a text that they did not read."""
    enrolled = models.PositiveIntegerField(default=0)
    """How many places have been given out. It never falls, so no place is given twice."""

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("studies:study", args=[self.id])

    @property
    def crossover(self) -> bool:
        return self.design == Design.CROSSOVER

    def arm(self, number: int) -> Order:
        return arm_of(self.design, self.seed, number)

    def lock(self) -> None:
        """Inside a transaction: wait for every other change to the study, then read it afresh."""
        self.refresh_from_db(from_queryset=Study.objects.select_for_update())


class StudyCase(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="cases")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ("number",)


class Question(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="questions")
    prompt = models.TextField()
    options = models.JSONField()
    """The right answer, then the wrong ones. Each student sees them in an order of their own."""

    class Meta:
        ordering = ("id",)


class Participant(models.Model):
    """A student's answer to the invitation. Of one who declined or withdrew, only that is kept."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="participations")
    status = models.CharField(max_length=16, choices=Status)
    number = models.PositiveIntegerField(null=True)
    """Their place in the order of enrolment, which fixes their arm."""
    pseudonym = models.CharField(max_length=16, blank=True)
    before = models.JSONField(null=True)
    """For each question, the place of the option chosen (0 is right), or null for "I don't know"."""
    after = models.JSONField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["study", "member"], name="one_participation"),
            models.UniqueConstraint(fields=["study", "number"], name="one_participant_a_place"),
        )


class Period(models.Model):
    """One case in one condition, for one participant. All their periods are made when they enrol."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="periods")
    number = models.PositiveSmallIntegerField()
    case = models.ForeignKey(StudyCase, models.CASCADE, related_name="+")
    condition = models.CharField(max_length=16, choices=Condition)
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="+")
    opened_at = models.DateTimeField(null=True)
    read_at = models.DateTimeField(null=True)
    ratings = models.JSONField(null=True)
    """By key, as answered."""

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["participant", "number"], name="one_period_a_number"),)

    @property
    def done(self) -> bool:
        return bool(self.read_at or (self.attempt and self.attempt.finished_at))

    @property
    def minutes(self) -> float | None:
        """A report that lay open for more than an hour has no known reading time."""
        if self.attempt:
            return self.attempt.seconds / 60 if self.done else None
        if not (self.opened_at and self.read_at):
            return None
        minutes = (self.read_at - self.opened_at).total_seconds() / 60
        return minutes if minutes <= 60 else None

    @property
    def mean_rating(self) -> float:
        given = self.ratings or {}
        return fmean(6 - given[each.key] if each.reversed else given[each.key] for each in RATINGS)
