import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from medgame.web.accounts.models import User
from medgame.web.classroom import codes
from medgame.web.library.models import Version


class Classroom(models.Model):
    """A class. Its `teachers` include its owner."""

    name = models.CharField(max_length=150)
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    teachers = models.ManyToManyField(User, related_name="classes_taught")
    code = models.CharField(max_length=16, unique=True, default=codes.new_code)
    joinable = models.BooleanField(default=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classroom:class", args=[self.id])

    @property
    def shown_code(self) -> str:
        return codes.as_shown(self.code)


class Membership(models.Model):
    """A student in a class. All that the class holds of them hangs from this row, and goes with it."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    student = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["classroom", "student"], name="one_membership"),)


class Mode(models.TextChoices):
    GRADED = "graded"
    PRACTICE = "practice"


class Counting(models.TextChoices):
    FIRST = "first"
    BEST = "best"
    LAST = "last"


class Assignments(models.QuerySet["Assignment"]):
    def with_version(self) -> "Assignments":
        """The version's number and entry, without its game."""
        return self.select_related("version").defer("version__content")


class Assignment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    version = models.ForeignKey(Version, models.PROTECT, related_name="assignments")
    """What a new attempt plays. It can move on, so group results by each attempt's own version."""
    title = models.CharField(max_length=200)
    """Students see it, so it never names the diagnosis."""
    mode = models.CharField(max_length=16, choices=Mode, default=Mode.GRADED)
    due = models.DateTimeField(null=True, blank=True)
    accepts_late = models.BooleanField(default=True)
    attempt_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    counting = models.CharField(max_length=16, choices=Counting, default=Counting.FIRST)
    created = models.DateTimeField(auto_now_add=True)

    objects = Assignments.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classroom:assignment", args=[self.id])

    @property
    def graded(self) -> bool:
        return self.mode == Mode.GRADED


class Extension(models.Model):
    """More time, or more attempts, for one student."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="extensions")
    due = models.DateTimeField(null=True, blank=True)
    extra_attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["assignment", "member"], name="one_extension"),)


def new_secret() -> str:
    return secrets.token_hex(16)


class Attempt(models.Model):
    """One play of one version. Its actions are the record; the totals here are written with each of them."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="attempts")
    version = models.ForeignKey(Version, models.PROTECT, related_name="attempts")
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="attempts")
    number = models.PositiveIntegerField(default=1)
    """Its place among the student's attempts at the assignment."""
    text_only = models.BooleanField(default=False)
    return_to = models.CharField(max_length=200, blank=True)
    """Outside an assignment, the path that the player leads back to."""
    secret = models.CharField(max_length=32, default=new_secret)
    """The seed of its order of options and of its opaque names."""
    steps = models.PositiveIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    """Out of the whole game. It includes differentials, so a student sees it only once it is finished."""
    seconds = models.FloatField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    acted_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("number", "id")
        constraints = (
            models.UniqueConstraint(fields=["assignment", "member", "number"], name="one_attempt_a_number"),
        )

    def get_absolute_url(self) -> str:
        return reverse("classroom:attempt", args=[self.id])


class Action(models.Model):
    """One action of an attempt, as `play/attempt.py` writes it, with the game's own ids."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    data = models.JSONField()
    at = models.DateTimeField()
    seconds = models.FloatField()
    """Since the action before, up to five minutes, so that a night's pause does not count."""
    decision = models.CharField(max_length=80, blank=True)
    """The id of the decision that was being asked, if any."""
    status = models.CharField(max_length=16, blank=True)
    """How a request was answered: `answered`, `known`, `not_recorded`, `other_step` or `not_understood`."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=["attempt", "number"], name="one_action_a_number"),)


class Answer(models.Model):
    """The result of one decision, written with the action that completed it."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers")
    decision = models.CharField(max_length=80)
    topic = models.CharField(max_length=32)
    scored = models.BooleanField()
    rescue = models.BooleanField()
    picks = models.JSONField()
    """Option ids, in the order picked or ranked."""
    confidence = models.CharField(max_length=16, blank=True)
    score = models.FloatField()
    fault = models.CharField(max_length=16, blank=True)
    """`harmful` or `critical`, when that is why it scored 0."""
