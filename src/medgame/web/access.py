"""Who may call a view. A view that does not say is open to nobody."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from medgame.web.accounts.models import Role, User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
_ANYONE = "anyone"


class UserRequest(HttpRequest):
    """What any view but a public one receives."""

    user: User
    htmx: HtmxDetails


def _open_to(*roles: str) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.__dict__["open_to"] = roles
        return view

    return declare


public = _open_to(_ANYONE)
signed_in = _open_to(Role.TEACHER, Role.STUDENT)
teacher = _open_to(Role.TEACHER)
student = _open_to(Role.STUDENT)


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_arguments: Any) -> HttpResponse | None:
        roles = getattr(view, "open_to", ())
        if _ANYONE in roles:
            return None
        if not isinstance(request.user, User):
            return _ask_to_sign_in(request)
        if request.user.role not in roles:
            raise PermissionDenied
        return None


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """A script would take the sign-in page for its answer, so it gets a 401."""
    if "HX-Request" in request.headers or request.get_preferred_type(["text/html", "application/json"]) == (
        "application/json"
    ):
        return HttpResponse("Sign in again.", status=401, content_type="text/plain")
    if request.method in ("GET", "HEAD"):
        return redirect_to_login(request.get_full_path())
    # What was posted cannot be asked for again by a redirect.
    messages.warning(request, "You were signed out, so that was not done. Sign in, then do it again.")
    return redirect_to_login(reverse("home"))
