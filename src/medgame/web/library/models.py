import uuid
from functools import cached_property
from pathlib import Path
from zlib import crc32

from django.conf import settings
from django.db import models

from medgame.story.case import Case
from medgame.story.game import Game
from medgame.web.accounts.models import User

ASSETS = "assets"
MAKE = "make"


class Status(models.TextChoices):
    DRAFT = "draft"
    PUBLISHED = "published", "Signed off"


class Entry(models.Model):
    """A game in the library. Its title, diagnosis and status follow its latest revision, for lists."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.PROTECT, related_name="entries")
    shared_with = models.ManyToManyField(User, related_name="shared_entries")
    title = models.TextField()
    diagnosis = models.TextField()
    specialty = models.CharField(max_length=40, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.DRAFT)
    head = models.PositiveIntegerField(default=0)
    """The number of its latest revision."""
    updated = models.DateTimeField(auto_now=True)
    words = models.TextField(blank=True)
    """What a search looks in, folded."""
    archived = models.BooleanField(default=False)
    example = models.CharField(max_length=40, blank=True)
    """The example game that it began as, if any."""
    tools = models.JSONField(default=dict)
    """For each medium, the key of the offered tool that its teacher chose. Otherwise the built-in one."""

    @property
    def folder(self) -> Path:
        """Its `assets/` serves every revision, so nothing in it is ever replaced or pruned."""
        return Path(settings.SERVER_FOLDER) / "games" / str(self.id)

    def latest(self) -> "Revision":
        return self.revisions.get(number=self.head)

    def assets_job(self) -> "Job | None":
        return self.jobs.filter(kind=ASSETS).order_by("created").last()


class StoredGame(models.Model):
    content = models.TextField()
    """As in `game.json`."""

    class Meta:
        abstract = True

    @cached_property
    def game(self) -> Game:
        return Game.model_validate_json(self.content)


class Revision(StoredGame):
    """One save. Its story never changes, but the latest gains its assets as they are made."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    summary = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_revision_of_a_number")]


class Version(StoredGame):
    """A revision that was signed off. It never changes."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    revision = models.OneToOneField(Revision, models.CASCADE, related_name="version")
    signer = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    digest = models.CharField(max_length=64)
    """Of the content that was approved, as in the game's own sign-off."""
    edits = models.PositiveIntegerField(default=0)
    """The parts that differ from the version before, or from the first draft."""
    review_seconds = models.PositiveIntegerField(default=0)
    """The active time of all its reviewers since then."""
    dismissed = models.JSONField(default=list)
    """The findings that stood dismissed, each with its `place`, `message`, `reason` and `by`."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_version_of_a_number")]


class Upload(models.Model):
    """A file or a paste that was read. Only its cases are kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.TextField()
    remarks = models.TextField(blank=True)
    """What it holds that was not read, a line each."""
    created = models.DateTimeField(auto_now_add=True)


class Submission(models.Model):
    """A case on its way to becoming a game. The game's entry takes over its id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="submissions")
    place = models.PositiveIntegerField()
    case_id = models.TextField()
    title = models.TextField(blank=True)
    text = models.TextField()
    credit = models.TextField(blank=True)
    licence = models.TextField(blank=True)
    choices = models.JSONField(default=dict)
    """As the teacher last sent the form."""

    @property
    def case(self) -> Case:
        return Case(
            id=self.case_id, title=self.title, text=self.text, credit=self.credit, licence=self.licence
        )


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (State.WAITING, State.RUNNING)


class Job(models.Model):
    """Work for a worker. The row is the truth: the server hands every unfinished one to the queue."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="jobs")
    submission = models.OneToOneField(Submission, models.CASCADE, null=True, related_name="job")
    argument = models.JSONField(default=dict)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING, db_index=True)
    steps = models.JSONField(default=list)
    """What it has reported, in order."""
    fault = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def workspace(self) -> Path:
        """It outlasts a worker's death, so that no asset is paid for twice."""
        return Path(settings.SERVER_FOLDER) / "making" / str(self.id)

    @property
    def mark(self) -> str:
        """It changes with the job's progress, so a page is redrawn, and read aloud, only then."""
        return str(crc32(repr([self.state, self.steps]).encode()))

    @property
    def needs_consent(self) -> bool:
        return "may identify someone" in self.fault
