"""From a finding's path to the place where it can be mended."""

from django.urls import NoReverseMatch, reverse

from medgame.web.library.models import Entry

_PAGES = {
    "chart": "chart",
    "facts": "chart",
    "chart/diagnosis": "diagnosis",
    "chart/patient": "story",
    "storyline/title": "story",
    "storyline/content_note": "story",
    "storyline/debrief": "story",
}


def url_of(entry: Entry, path: str) -> str:
    """A path that names nothing editable leads to the list of scenes."""
    kind, name, *_ = [*path.split("/"), ""]
    if kind in ("scenes", "facts"):
        try:
            page = reverse(f"editor:{kind[:-1]}", args=[entry.id, name])
        except NoReverseMatch:
            return reverse("editor:outline", args=[entry.id])
    else:
        page = reverse(f"editor:{_PAGES.get(f'{kind}/{name}'.rstrip('/'), 'outline')}", args=[entry.id])
    return f"{page}#{anchor}" if (anchor := _anchor(path)) else page


def _anchor(path: str) -> str:
    """The id of the element that edits this part, on its page."""
    steps = path.split("/")
    places = {"scenes": steps[2:4], "acts": steps[:2], "chart": steps[1:2], "storyline": steps[1:2]}
    return "-".join(places.get(steps[0], []))
