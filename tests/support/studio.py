"""Using the Studio through Django's test client, with jobs run in the test's own process."""

import html
import re

from django.urls import reverse

import medgame.web.library.jobs  # noqa: F401
from medgame.web.library import intake, work
from medgame.web.library.models import UNFINISHED, Job

CHOICES = {"designer": "offline", "level": "clinical", "language": "en", "images": ""}


def at(name, *arguments):
    return reverse(name, args=[getattr(argument, "id", argument) for argument in arguments])


def words(response):
    """A page's text, as one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def run_jobs():
    for job in Job.objects.filter(state__in=UNFINISHED).order_by("created"):
        work.run(job.id)


def submitted(owner, case):
    return intake.submit(owner, "case.txt", [case])[0]


def confirm(client, submission, **changes):
    data = CHOICES | {"title": submission.title, "text": submission.text} | changes
    return client.post(at("library:case", submission), data, follow=True)
