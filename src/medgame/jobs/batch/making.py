"""The job that a worker runs for each case."""

from pathlib import Path

from medgame.checks import check_game
from medgame.errors import CaseError
from medgame.jobs.batch.outcome import Outcome
from medgame.jobs.kinds import Json, job
from medgame.llm import AwaitingReplies
from medgame.pipeline import Settings, make_game
from medgame.story.case import Case

KIND = "batch-case"


@job(KIND)
def make_case(argument: Json) -> Json:
    """Replies are cached as they arrive, so a second try pays for none of them again."""
    case = Case.model_validate(argument["case"])
    try:
        game = make_game(case, Path(argument["folder"]), Settings.model_validate(argument["settings"]))
        severities = [finding.severity for finding in check_game(game)]
        errors, warnings = severities.count("error"), severities.count("warning")
        outcome = Outcome(id=case.id, status="made", errors=errors, warnings=warnings)
    except CaseError as error:
        outcome = Outcome(id=case.id, status="refused", reason=str(error))
    except AwaitingReplies as waiting:
        outcome = Outcome(id=case.id, status="awaiting", requests=list(map(str, waiting.files)))
    return outcome.model_dump()
