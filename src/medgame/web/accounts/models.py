import unicodedata
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class Role(models.TextChoices):
    TEACHER = "teacher"
    STUDENT = "student"


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=16, choices=Role)
    is_active = models.BooleanField(default=True)
    joined = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[Users] = Users()
    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Phones capitalise the first letter."""
        return unicodedata.normalize("NFKC", username).strip().casefold()

    @property
    def is_teacher(self) -> bool:
        return self.role == Role.TEACHER


class Link(models.Model):
    """A one-time link. It sets the password of `account` or, with none, creates a teacher."""

    digest = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    note = models.CharField(max_length=150, blank=True)
    expires = models.DateTimeField()


class Strike(models.Model):
    """One guess, at a password or a code, that was not shown to be right."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField(db_index=True)
