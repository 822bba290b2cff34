"""The job that turns a submission into an entry."""

import shutil
from typing import TYPE_CHECKING, Any

from django.db import transaction

from medgame.clinical.specialty import specialty_of
from medgame.web.library import offer, work
from medgame.web.library.models import Job, State, Submission, Upload
from medgame.web.library.revisions import add_entry

if TYPE_CHECKING:
    from medgame.pipeline import Settings


def make(job: Job) -> None:
    from medgame.pipeline import make_game

    submission = Submission.objects.select_related("upload__owner").get(job=job)
    case, workspace, settings = submission.case, job.workspace, _settings(job.argument)
    workspace.mkdir(parents=True, exist_ok=True)
    try:
        game = work.reporting(job, lambda say: make_game(case, workspace, settings, progress=say))
        specialty = specialty_of(case) or ""
        with transaction.atomic():
            if not Job.objects.select_for_update().filter(id=job.id, state=State.RUNNING).first():
                raise work.Withdrawn
            tools = {medium: job.argument[medium] for medium in offer.TOOLS if job.argument[medium]}
            owner = submission.upload.owner
            entry = add_entry(game, owner, "Made", id=submission.id, specialty=specialty, tools=tools)
            if game.assets:
                shutil.copytree(workspace / "assets", entry.folder / "assets", dirs_exist_ok=True)
            discard(submission)
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def discard(submission: Submission) -> None:
    """Its job goes with it, and so does its upload once that has no case left."""
    Submission.objects.filter(id=submission.id).delete()
    Upload.objects.filter(id=submission.upload_id, submissions=None).delete()


def _settings(chosen: dict[str, Any]) -> "Settings":
    from medgame.pipeline import Settings

    tools = {
        medium: offer.spec_of(chosen[medium], offer.tools(medium)) for medium in offer.TOOLS if chosen[medium]
    }
    return Settings(
        model=offer.spec_of(chosen["designer"], offer.designers()),
        allow_identifiers=chosen["allow_identifiers"],
        level=chosen["level"],
        language=chosen["language"],
        objectives=tuple(filter(None, map(str.strip, chosen["objectives"].splitlines()))),
        diagnosis=chosen["diagnosis"],
        media=",".join(tools) or "none",
        image_tool=tools.get("images", offer.BUILTIN),
        speech_tool=tools.get("speech", offer.BUILTIN),
        video_tool=tools.get("video", offer.BUILTIN),
    )
