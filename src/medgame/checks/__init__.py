"""Findings about a game. The repair loop and `medgame check` read the same list. Private."""

from medgame.checks.decisions import check_decisions
from medgame.checks.fairness import check_fairness
from medgame.checks.plan import check_plan
from medgame.checks.questions import check_questions
from medgame.checks.sources import check_sources
from medgame.checks.spoilers import check_spoilers
from medgame.checks.structure import check_structure
from medgame.story.case import Case
from medgame.story.chart import Chart
from medgame.story.finding import Finding, warning, worst_first
from medgame.story.game import Game, standing_sign_off
from medgame.story.storyline import Storyline


def check_playable(case: Case, chart: Chart, storyline: Storyline) -> list[Finding]:
    """Return the errors with which a story cannot be played or scored."""
    return [*check_structure(case, chart, storyline), *check_decisions(chart, storyline)]


def check_story(case: Case, chart: Chart, storyline: Storyline) -> list[Finding]:
    return [
        *check_playable(case, chart, storyline),
        *check_fairness(chart, storyline),
        *check_sources(case, chart, storyline),
        *check_spoilers(chart, storyline),
        *check_questions(chart, storyline),
    ]


def check_game(game: Game) -> list[Finding]:
    """Return what the checks find, and the doubts stored with the game, worst first."""
    findings = [
        *check_story(game.case, game.chart, game.storyline),
        *check_plan(game.plan, game.chart, game.storyline, game.assets),
        *game.findings,
    ]
    if game.sign_off and not standing_sign_off(game):
        message = f"It was edited after {game.sign_off.name} signed it off, so it is a draft again."
        findings.append(warning("sign-off-lapsed", "sign_off", message))
    return worst_first(findings)
