"""The report's page. It has no script, and loads nothing."""

from collections.abc import Iterator
from importlib.resources import files

from medgame.bench.figures.estimates import TrackFigures
from medgame.bench.figures.published import published
from medgame.bench.figures.samples import RunSamples
from medgame.bench.figures.sections import track_section
from medgame.bench.figures.tables import Markup, table, tag
from medgame.bench.figures.wording import say

MARK = '<meta name="generator" content="medgame bench report">'
_FEW_CASES = 30


def page(name: str, run: RunSamples, tracks: list[TrackFigures]) -> str:
    head = Markup(f'<meta charset="utf-8">{MARK}<meta name="viewport" content="width=device-width">')
    style = Markup(files(__package__).joinpath("report.css").read_text("utf-8"))
    sections = [track_section(figures, len(run.cases)) for figures in tracks]
    body = tag("body", _header(name, run), tag("main", *sections, _published()))
    whole = tag(
        "html",
        tag("head", head, tag("title", f"{name}: MedGame Bench"), tag("style", style)),
        body,
        lang="en",
    )
    return f"<!doctype html>\n{whole}\n"


def _header(name: str, run: RunSamples) -> Markup:
    cases = run.cases.values()
    counts = {
        f"{next(iter(cases)).split.title()} cases": len(cases),
        "Specialties": len({case.specialty for case in cases}),
        "Authors": len({author.name for track in run.tracks for author in track.authors}),
        "Flagged for overlap": sum(case.overlap for case in cases),
    }
    places = {track.track: f"{track.track.title()} track" for track in run.tracks}
    links = [
        tag("a", text, href=f"#{id}") for id, text in [*places.items(), ("published", "The paper's figures")]
    ]
    return tag(
        "header",
        tag("p", "MedGame Bench", class_="kicker"),
        tag("h1", name),
        tag("dl", *(tag("div", tag("dt", label), tag("dd", f"{n:,}")) for label, n in counts.items())),
        tag("p", say("intervals"), class_="lead"),
        *(tag("p", notice, class_="notice") for notice in _notices(run)),
        tag("nav", *links, aria_label="Sections"),
    )


def _notices(run: RunSamples) -> Iterator[str]:
    if len(run.cases) < _FEW_CASES:
        yield say("few_cases", cases=len(run.cases))
    if any(case.split == "train" for case in run.cases.values()):
        yield say("train_split")
    for track in run.tracks:
        for author in track.authors:
            results = track.results.get(author.name, [])
            counts = {
                "learned": sum(result.learned is not None for result in results),
                "unfinished": len(run.cases) - sum(result.outcome != "unanswered" for result in results),
            }
            for notice, count in counts.items():
                if count:
                    yield say(notice, author=author.name, track=track.track, count=count)


def _published() -> Markup:
    paper = published()
    rows = [[model, *row] for model, row in paper.rows.items()]
    lead = say("published", caveat=paper.caveat, source=paper.source, cases=paper.cases)
    figures = table("Published figures", ["Model", *paper.columns], [("", rows)], "dense")
    card = tag("div", tag("p", lead, class_="notice"), figures, class_="card apart")
    return tag("section", tag("h2", "The paper's figures"), card, id="published")
