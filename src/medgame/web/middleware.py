"""What every request and response goes through."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from medgame.web.views import problem

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; form-action 'self'; base-uri 'none'"
)
_zones = cache(available_timezones)


def protect(respond: Handler) -> Handler:
    """A view may set its own policy or caching."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return handle


def refuse_misfits(respond: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        # PostgreSQL cannot hold or look for this character. Forms refuse it themselves.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return problem(request, 400, "That address is damaged", "Check that you copied all of it.")
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size > settings.MOST_OTHER_BYTES:
            teaches = getattr(request.user, "is_teacher", False)
            most = settings.MOST_TEACHER_BYTES if teaches else settings.MOST_OTHER_BYTES
            if size > most:
                advice = f"The limit is {most // 1_000_000} MB."
                return problem(request, 413, "That is too large", advice)
        return respond(request)

    return handle


def use_browser_time_zone(respond: Handler) -> Handler:
    """Times are shown, and read from forms, in the zone that `site.js` reports."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get("medgame_zone")
        with timezone.override(zone if zone and zone in _zones() else None):
            return respond(request)

    return handle
