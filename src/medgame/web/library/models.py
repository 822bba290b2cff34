import uuid
from functools import cached_property
from pathlib import Path

from django.conf import settings
from django.db import models

from medgame.story.game import Game
from medgame.web.accounts.models import User


class Status(models.TextChoices):
    DRAFT = "draft"
    PUBLISHED = "published"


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

    @property
    def folder(self) -> Path:
        """Its `assets/` serves every revision, so nothing in it is ever replaced or pruned."""
        return Path(settings.SERVER_FOLDER) / "games" / str(self.id)

    def latest(self) -> "Revision":
        return self.revisions.get(number=self.head)


class StoredGame(models.Model):
    content = models.TextField()
    """As in `game.json`."""

    class Meta:
        abstract = True

    @cached_property
    def game(self) -> Game:
        return Game.model_validate_json(self.content)


class Revision(StoredGame):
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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_version_of_a_number")]
