"""The source report, as it stands beside a form."""

from collections.abc import Collection

from medgame.story.game import Game
from medgame.web.review.sources import Passage, pieces, uncharted


def report_of(game: Game, cited: Collection[str]) -> list[tuple[Passage, bool]]:
    """Its pieces, each with whether it lies in the passage of one of these facts."""
    spans = [(fact.start, fact.end) for fact in game.chart.facts if fact.id in cited]
    return [
        (piece, any(start <= piece.start < end for start, end in spans))
        for piece in pieces(game, uncharted(game))
    ]
