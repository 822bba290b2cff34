from django.db import models

from medgame.web.accounts.models import User
from medgame.web.library.models import Entry


class Dismissal(models.Model):
    """A reviewer's reason for closing one finding. It counts while a finding has this key."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="dismissals")
    key = models.CharField(max_length=64)
    """A digest of the finding and of the text that it is about."""
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "key"], name="one_dismissal_of_a_finding")]


class Clock(models.Model):
    """One teacher's active time on a game since its last sign-off."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="clocks")
    reviewer = models.ForeignKey(User, models.CASCADE, related_name="+")
    seconds = models.FloatField(default=0)
    last_beat = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "reviewer"], name="one_clock_a_reviewer")]
