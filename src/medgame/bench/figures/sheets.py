"""The report's CSV files, each with one figure to a row. Shares run from 0 to 1."""

from collections.abc import Iterator

from medgame.bench.figures.estimates import Contrast, TrackFigures
from medgame.bench.figures.published import published
from medgame.bench.figures.samples import RunSamples
from medgame.reporting.estimate import Estimate
from medgame.reporting.spreadsheet import Cell, csv_bytes

Rows = Iterator[list[Cell]]
_AUTHOR = ("track", "author", "model", "method", "output_mode")
_CONTRAST: list[Cell] = ["group", "metric", "first", "second", "difference", "low", "high", "p"]


def sheets(run: RunSamples, tracks: list[TrackFigures]) -> dict[str, bytes]:
    rows = {
        "figures.csv": _figures(tracks),
        "comparisons.csv": _comparisons(tracks),
        "overlap.csv": _overlap(tracks),
        "cases.csv": _cases(run),
        "published.csv": _published(),
    }
    return {name: csv_bytes(each) for name, each in rows.items()}


def _figures(tracks: list[TrackFigures]) -> Rows:
    yield [*_AUTHOR, "group", "metric", "specialty", "n", "value", "low", "high"]
    for figures in tracks:
        for author in figures.samples.authors:
            mode = figures.samples.output_mode(author)
            who: list[Cell] = [author.track, author.name, author.model, author.method, mode]
            for metric, estimates in figures.estimates.items():
                for specialty, found in estimates.get(author.name, {}).items():
                    yield [*who, metric.group, metric.name, specialty, found.n, *_interval(found)]


def _comparisons(tracks: list[TrackFigures]) -> Rows:
    yield ["track", "first_author", "second_author", "n", *_CONTRAST]
    for figures in tracks:
        for pair, contrasts in figures.pairs.items():
            yield from ([figures.samples.track, *pair, each.first.n, *_contrast(each)] for each in contrasts)


def _overlap(tracks: list[TrackFigures]) -> Rows:
    yield ["track", "author", "first_n", "second_n", *_CONTRAST]
    for figures in tracks:
        for author, contrasts in figures.overlap.items():
            for each in contrasts:
                yield [figures.samples.track, author, each.first.n, each.second.n, *_contrast(each)]


def _cases(run: RunSamples) -> Rows:
    yield ["track", "author", "case", "specialty", "overlap", "group", "metric", "value"]
    for track in run.tracks:
        for metric, samples in track.samples.items():
            for author, sample in samples.items():
                for id, value in sample.items():
                    about: list[Cell] = [id, run.cases[id].specialty, run.cases[id].overlap]
                    yield [track.track, author, *about, metric.group, metric.name, _rounded(value)]


def _published() -> Rows:
    paper = published()
    yield ["model", "metric", "n", "value_as_published", "source", "note"]
    for model, row in paper.rows.items():
        for column, value in zip(paper.columns, row, strict=True):
            yield [model, column, paper.cases, float(value), paper.source, paper.caveat]


def _contrast(found: Contrast) -> list[Cell]:
    means = map(_rounded, (found.first.value, found.second.value))
    return [found.metric.group, found.metric.name, *means, *_interval(found.difference), found.p]


def _interval(found: Estimate) -> list[Cell]:
    return [_rounded(found.value), _rounded(found.low), _rounded(found.high)]


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6)
