"""The front door, and the pages for what went wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from medgame.web.access import UserRequest, signed_in


@signed_in
def home(request: UserRequest) -> HttpResponse:
    return redirect("library:list" if request.user.is_teacher else "classroom:home")


def problem(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    return render(request, "problem.html", {"heading": heading, "advice": advice}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It may be too large, or sent to an address that this server was not given with --url."
    return _bare_problem(400, "The server cannot read that request", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "This page is not for your account", "Check who is signed in.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It may have been removed, or it has not been shared with you."
    return problem(request, 404, "There is nothing here", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = (
        "Nothing was changed. Go back, copy what you typed, and reload the page. Cookies must be allowed."
    )
    return problem(request, 403, "That form has expired", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Go back and try again. If it happens again, the server's log has the cause."
    return _bare_problem(500, "Something went wrong on the server", advice)


def _bare_problem(status: int, heading: str, advice: str) -> HttpResponse:
    """Without the request, since the database or the session may be what failed."""
    page = render_to_string("problem.html", {"heading": heading, "advice": advice})
    return HttpResponse(page, status=status)
