from django.db import models

from medgame.story.storyline import Scene
from medgame.web.accounts.models import User
from medgame.web.library.models import Entry, Job, Revision


class Note(models.Model):
    """A teacher's note on a scene and, if one was asked for, a model's rewrite that awaits a verdict."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="notes")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    """The one that the note was left on, or that the model was given."""
    scene = models.CharField(max_length=80)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    identifiers = models.TextField(blank=True)
    """What screening found, one on each line. Nothing was sent."""
    rewrite = models.TextField(blank=True)
    """The proposed scene, as in `game.json`."""
    remark = models.TextField(blank=True)
    rejections = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    @property
    def proposed(self) -> Scene:
        return Scene.model_validate_json(self.rewrite)
