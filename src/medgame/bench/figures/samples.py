"""A run as samples: for each track, metric and author, a value for each case."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from medgame.bench.cases import BenchCase
from medgame.bench.figures.metrics import Metric, metrics
from medgame.bench.judging import rubrics
from medgame.bench.judging.verdicts import Verdict, read_verdicts, score_on
from medgame.bench.runs import Author, Result, Track, read_authors, read_outputs, read_run_cases
from medgame.bench.stored import BenchError

Sample = dict[str, float]
"""By case id."""
JUDGED_BY = "Judged by "


@dataclass
class TrackSamples:
    track: Track
    authors: list[Author] = field(default_factory=list)
    results: dict[str, list[Result]] = field(default_factory=lambda: defaultdict(list))
    """By author."""
    samples: dict[Metric, dict[str, Sample]] = field(default_factory=dict)
    """By metric, then author. None is empty."""

    def add(self, metric: Metric, author: str, case: str, value: float | None) -> None:
        if value is not None:
            self.samples.setdefault(metric, {}).setdefault(author, {})[case] = float(value)

    def output_mode(self, author: Author) -> str:
        """What the server did, which is not always what was asked of it."""
        modes = {result.output_mode for result in self.results.get(author.name, []) if result.cost.replies}
        return " and ".join(sorted(filter(None, modes))) or author.output_mode or ""


@dataclass(frozen=True)
class RunSamples:
    cases: dict[str, BenchCase]
    tracks: list[TrackSamples]


def read_samples(run: Path) -> RunSamples:
    cases = {case.id: case for case in read_run_cases(run)}
    tracks: dict[Track, TrackSamples] = {}
    for author in read_authors(run):
        tracks.setdefault(author.track, TrackSamples(author.track)).authors.append(author)
    for output in read_outputs(run):
        tracks[output.author.track].results[output.author.name].append(output.result)
    if not any(samples.results for samples in tracks.values()):
        raise BenchError(f"{run} has no result yet. Finish it with the same `medgame bench run` command.")
    for samples in tracks.values():
        for metric, read in metrics(samples.track).items():
            for name, results in samples.results.items():
                for result in results:
                    samples.add(metric, name, result.case, read(result))
    verdicts = [
        verdict for verdict in read_verdicts(run) if verdict.track in tracks and verdict.case in cases
    ]
    scores = [(verdict, *score) for verdict in verdicts for score in enumerate(_scores(verdict))]
    for verdict, _, (metric, value) in sorted(scores, key=lambda score: (score[0].judge, score[1])):
        tracks[verdict.track].add(metric, verdict.author, verdict.case, value)
    return RunSamples(cases, list(tracks.values()))


def _scores(verdict: Verdict) -> Iterator[tuple[Metric, float | None]]:
    """The means come first."""
    group = f"{JUDGED_BY}{verdict.judge}"
    names = {each.code: f"{each.code}: {each.name}" for each in rubrics.indicators(verdict.track)}
    measures = rubrics.measures(verdict.track)
    for name in sorted(measures, key=lambda name: -len(measures[name])):
        yield Metric(group, names.get(name, name), "score", ".2f"), score_on(verdict.scores, measures[name])
    yield Metric(group, "Verdicts with something unscored", "yes or no"), not verdict.whole
