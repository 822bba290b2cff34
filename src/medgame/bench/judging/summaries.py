"""What the verdicts add up to: each author's scores, a judge's tests, and the effect of review."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from medgame.bench.judging.exhibits import Exhibit
from medgame.bench.judging.rubrics import HIGHEST, LOWEST, indicators, measures
from medgame.bench.judging.tables import Table
from medgame.bench.judging.trials import Trial
from medgame.bench.judging.verdicts import StoredVerdict, score_on
from medgame.bench.runs import TRACKS, Track
from medgame.reporting import statistics
from medgame.reporting.estimate import Estimate

Verdicts = Mapping[str, StoredVerdict]
"""By content."""
Pair = tuple[StoredVerdict, StoredVerdict]
"""Before and after."""


def scores_table(exhibits: Iterable[Exhibit], verdicts: Verdicts) -> Table:
    columns = {"track": "", "author": "", "indicator": "", "n": "", "unscored": "", "mean": ".2f"}
    table = Table("scores", "Scores from 1 to 10, with 95% intervals", columns)
    by_author: defaultdict[tuple[Track, str], list[StoredVerdict]] = defaultdict(list)
    for exhibit in exhibits:
        by_author[exhibit.subject.track, exhibit.subject.author].append(verdicts[exhibit.content])
    for (track, author), given in by_author.items():
        for measure, codes in measures(track).items():
            scores = [score for verdict in given if (score := score_on(verdict.scores, codes)) is not None]
            table.rows.append([track, author, measure, len(scores), len(given) - len(scores), _mean(scores)])
    return table


def verdicts_table(exhibits: Iterable[Exhibit], verdicts: Verdicts, name: str) -> Table:
    headings = ("track", "author", "case", "test", "change", "indicator", "score", "reasons", "fault")
    table = Table(name, "Every score with its reasons", dict.fromkeys(headings, ""))
    for exhibit in exhibits:
        subject, verdict = exhibit.subject, verdicts[exhibit.content]
        test = exhibit.trial.name if exhibit.trial else ""
        for code, score in verdict.scores.items():
            about = [subject.track, subject.author, subject.case, test, exhibit.change, code]
            fault = verdict.fault if score is None else ""
            table.rows.append([*about, score, verdict.reasons.get(code, ""), fault])
    return table


def trial_tables(exhibits: Collection[Exhibit], verdicts: Verdicts, trials: Collection[Trial]) -> list[Table]:
    """Each fault's indicator is also given under `repeat`, whose drops are the judge's own noise."""
    counts = {"track": "", "test": "", "indicator": "", "n": "", "unscored": "", "not applicable": ""}
    faults = Table(
        "faults",
        "Planted faults: how often the indicator that should drop did, with 95% intervals",
        counts | {"dropped": ".0%", "change": "+.2f"},
    )
    steadiness = Table(
        "steadiness",
        "Changes that should not matter: how often each score moved, with 95% intervals",
        counts | {"moved": ".0%", "dropped": ".0%", "change": "+.2f"},
    )
    originals = {exhibit.subject: verdicts[exhibit.content] for exhibit in exhibits if not exhibit.trial}
    for trial in trials:
        games = sum(subject.track == trial.track for subject in originals)
        pairs = [(originals[e.subject], verdicts[e.content]) for e in exhibits if e.trial == trial]
        everything = [*(indicator.code for indicator in indicators(trial.track)), trial.track.title()]
        for measure in ([trial.should_drop] if trial.should_drop else everything) if games else []:
            before, after = _scored(pairs, measures(trial.track)[measure])
            changes = [round(new - old, 9) for old, new in zip(before, after, strict=True)]
            n = len(changes)
            moved = [] if trial.should_drop else [statistics.proportion(sum(map(bool, changes)), n)]
            dropped = statistics.proportion(sum(change < 0 for change in changes), n)
            (faults if trial.should_drop else steadiness).rows.append(
                [
                    *(trial.track, trial.name, measure, n, len(pairs) - n, games - len(pairs)),
                    *(*moved, dropped, statistics.mean(changes)),
                ]
            )
    return [table for table in (faults, steadiness) if table.rows]


def comparison_table(pairs: Collection[Pair]) -> Table:
    counts = dict.fromkeys(("track", "indicator", "n", "unscored", "rose", "fell"), "")
    table = Table(
        "comparison",
        "Before and after, paired by case, with 95% intervals",
        counts | {"before": ".2f", "after": ".2f", "change": "+.2f"},
    )
    for track in TRACKS:
        ours = [pair for pair in pairs if pair[0].track == track]
        for measure, codes in measures(track).items() if ours else ():
            before, after = _scored(ours, codes)
            rose = sum(new > old for old, new in zip(before, after, strict=True))
            fell = sum(new < old for old, new in zip(before, after, strict=True))
            change = statistics.paired_difference(after, before)
            n = len(before)
            table.rows.append(
                [track, measure, n, len(ours) - n, rose, fell, _mean(before), _mean(after), change]
            )
    return table


def _scored(pairs: Iterable[Pair], codes: Collection[str]) -> tuple[list[float], list[float]]:
    """A pair counts only if both of its sides are scored."""
    scores = [(score_on(before.scores, codes), score_on(after.scores, codes)) for before, after in pairs]
    whole = [(before, after) for before, after in scores if before is not None and after is not None]
    return [before for before, _ in whole], [after for _, after in whole]


def _mean(scores: list[float]) -> Estimate | None:
    """Student's interval for a few scores can reach past the scale, where no mean lies."""
    mean = statistics.mean(scores)
    if mean is None or mean.low is None or mean.high is None:
        return mean
    return replace(mean, low=max(mean.low, LOWEST), high=min(mean.high, HIGHEST))
