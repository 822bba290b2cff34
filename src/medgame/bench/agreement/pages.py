"""A rater's pages. They hold the very words that the judge is given, and need no script or network."""

from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files
from string import Template

from medgame.bench.judging import rubrics
from medgame.bench.judging.asking import passages_of, report_of
from medgame.bench.judging.passages import Passage
from medgame.bench.runs import TRACKS, Track
from medgame.story.game import Game

FOLDER = "games"
_DEEPEST = 4
_HEADINGS: dict[Track, str] = {"narrative": "Stories", "direction": "Plans"}


def index_page(items: Mapping[str, Track]) -> str:
    parts = []
    for track in TRACKS:
        links = [
            f'<li><a href="{FOLDER}/{code}.html">{code}</a></li>' for code in items if items[code] == track
        ]
        if links:
            parts.append(f"<h2>{_HEADINGS[track]}</h2>{_paragraphs(rubrics.text_of(track))}")
            parts.append(f'<ol class="items">{"".join(links)}</ol>{_rubrics(track)}')
    return _page("Games to rate", _fill("index.html", tracks="\n".join(parts)))


def item_page(code: str, game: Game, track: Track, following: str | None) -> str:
    body = _fill(
        "item.html",
        code=code,
        next=f'<a href="{following}.html">Next: {following}</a>' if following else "This is the last.",
        report=_paragraphs(report_of(game)),
        game="\n".join(map(_passage, passages_of(game, track))),
        task=_paragraphs(rubrics.text_of(track)),
        rubrics=_rubrics(track),
    )
    return _page(f"Rate {code}", body)


def _passage(passage: Passage) -> str:
    label, text = escape(passage.label), escape(passage.text)
    if passage.kind in ("part", "heading"):
        tag = "h3" if passage.kind == "part" else "h4"
        return f"<{tag}>{': '.join(filter(None, (label, text)))}</{tag}>"
    lead = f"<b>{label}{':' * bool(text)}</b> " if label else ""
    return f'<p class="{passage.kind} depth-{min(passage.depth, _DEEPEST)}" dir="auto">{lead}{text}</p>'


def _rubrics(track: Track) -> str:
    return "\n".join(
        f"<h3>{i.code}: {escape(i.name)}</h3><p>{escape(i.question)}</p><ul>{_each('li', i.anchors)}</ul>"
        for i in rubrics.indicators(track)
    )


def _paragraphs(text: str) -> str:
    return _each("p", filter(str.strip, text.splitlines()))


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _page(title: str, body: str) -> str:
    return _fill("page.html", title=title, style=_fill("page.css"), body=body)


def _fill(name: str, **values: str) -> str:
    return Template(files(__package__).joinpath("templates", name).read_text("utf-8")).substitute(values)
