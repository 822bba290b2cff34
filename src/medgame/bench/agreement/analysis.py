"""People against one another, and against each judge."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from medgame.bench.agreement import reliability
from medgame.bench.agreement.key import Item
from medgame.bench.agreement.ratings import Rating
from medgame.bench.judging.rubrics import measures
from medgame.bench.judging.tables import Row, Table
from medgame.bench.judging.verdicts import StoredVerdict, score_on
from medgame.bench.runs import TRACKS, Track
from medgame.reporting.statistics import correlation, paired_difference

Judges = Mapping[str, Mapping[str, StoredVerdict]]
Scores = tuple[float, float]
"""People's mean, and the judge's."""


@dataclass
class Rated:
    """One game and track, with each rater's scores."""

    item: Item
    raters: dict[str, dict[str, float | None]] = field(default_factory=dict)

    def scores(self, codes: Collection[str]) -> list[float]:
        return [score for given in self.raters.values() if (score := score_on(given, codes)) is not None]


def by_game(ratings: Iterable[Rating]) -> list[Rated]:
    """In a fixed order, so that the order of rows and files changes no interval."""
    games: dict[str, Rated] = {}
    for rating in ratings:
        if rating.score is not None:
            game = games.setdefault(rating.item.content, Rated(rating.item))
            game.raters.setdefault(rating.item.rater, {})[rating.indicator] = rating.score
    return [games[content] for content in sorted(games)]


def returns_table(ratings: Collection[Rating]) -> Table:
    table = Table("agreement-returns", "Sheets read", dict.fromkeys(("rater", "scores", "blank"), ""))
    counts = Counter((rating.item.rater, rating.score is None) for rating in ratings)
    for rater in sorted({rater for rater, _ in counts}):
        table.rows.append([rater, counts[rater, False], counts[rater, True]])
    return table


def raters_table(games: Collection[Rated]) -> Table:
    table = Table(
        "agreement-raters",
        "Between raters: Krippendorff's interval alpha, over the n games that two or more scored",
        {"track": "", "indicator": "", "n": "", "alpha": ".2f"},
    )
    for track, measure, codes, ours in _measured(games):
        cases: defaultdict[str, list[reliability.Sums]] = defaultdict(list)
        for game in ours:
            if len(scores := game.scores(codes)) > 1:
                cases[game.item.case].append(reliability.unit_sums(scores))
        estimate = reliability.bootstrap(
            list(cases.values()), lambda drawn: reliability.alpha(unit for case in drawn for unit in case)
        )
        table.rows.append([track, measure, sum(map(len, cases.values())), estimate])
    return table


def judges_table(games: Collection[Rated], judges: Judges) -> Table:
    table = Table(
        "agreement-judges",
        "Each judge against the raters' mean: Pearson's r, and the judge's score less theirs",
        dict.fromkeys(("judge", "track", "indicator", "n", "unscored"), "") | {"r": ".2f", "offset": "+.2f"},
    )
    for judge, verdicts in judges.items():
        for track, measure, codes, ours in _measured(games):
            pairs = [scores for _, scores in _paired(ours, verdicts, codes)]
            people, model = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
            unscored = sum(bool(game.scores(codes)) for game in ours) - len(pairs)
            figures = [correlation(people, model), paired_difference(model, people)]
            table.rows.append([judge, track, measure, len(pairs), unscored, *figures])
    return table


def ranking_table(games: Collection[Rated], judges: Judges) -> Table:
    table = Table(
        "agreement-ranking",
        "Authors in order of mean score, over the n cases that have every author's game: Kendall's tau-b",
        dict.fromkeys(("judge", "track", "n", "by people", "by the judge", "pairs alike"), "")
        | {"tau": ".2f"},
    )
    for judge, verdicts in judges.items():
        for track, measure, codes, ours in _measured(games):
            if measure == track.title() and (row := _ranking(_paired(ours, verdicts, codes))):
                table.rows.append([judge, track, *row])
    return table


def cautions(games: Collection[Rated], judges: Judges) -> Iterator[str]:
    if not judges:
        yield "No model has judged these games yet. Run `medgame bench judge`, then this command again."
    for judge, verdicts in judges.items():
        judged = [game.item for game in games if game.item.content in verdicts]
        if missing := len(games) - len(judged):
            yield f"{judge} has not judged {missing} of the {len(games)} rated items. They count as unscored."
        if any(item.rubric != verdicts[item.content].rubric for item in judged):
            yield f"{judge} was given other rubrics than the raters, so they may not measure the same thing."


def _ranking(pairs: Iterable[tuple[Item, Scores]]) -> Row | None:
    by_case: defaultdict[str, dict[str, Scores]] = defaultdict(dict)
    for item, scores in pairs:
        by_case[item.case] |= dict.fromkeys(item.authors, scores)
    authors = sorted({author for case in by_case.values() for author in case})
    if len(authors) < 2:
        return None
    cases = [case for case in by_case.values() if len(case) == len(authors)]
    if not cases:
        return [0, "", "", "", None]

    def means(drawn: Sequence[dict[str, Scores]]) -> list[list[float]]:
        return [[fmean([case[author][side] for case in drawn]) for author in authors] for side in (0, 1)]

    people, model = means(cases)
    orders = reliability.pair_orders(people, model)
    alike = f"{sum(a == b for a, b in orders)} of {len(orders)}"
    estimate = reliability.bootstrap(cases, lambda drawn: reliability.tau(*means(drawn)))
    return [len(cases), _order(authors, people), _order(authors, model), alike, estimate]


def _order(authors: list[str], means: list[float]) -> str:
    ranked = sorted(zip(authors, means, strict=True), key=lambda pair: -pair[1])
    return ", ".join(f"{author} ({mean:.2f})" for author, mean in ranked)


def _measured(games: Collection[Rated]) -> Iterator[tuple[Track, str, tuple[str, ...], list[Rated]]]:
    for track in TRACKS:
        if ours := [game for game in games if game.item.track == track]:
            yield from ((track, measure, codes, ours) for measure, codes in measures(track).items())


def _paired(
    games: Iterable[Rated], verdicts: Mapping[str, StoredVerdict], codes: Collection[str]
) -> Iterator[tuple[Item, Scores]]:
    """Both sides scored the very same content, even if the game has been remade since."""
    for game in games:
        verdict, people = verdicts.get(game.item.content), game.scores(codes)
        if verdict and people and (score := score_on(verdict.scores, codes)) is not None:
            yield game.item, (fmean(people), score)
