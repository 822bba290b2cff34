from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from medgame.web.access import UserRequest, public, signed_in, teacher
from medgame.web.accounts import forms, links
from medgame.web.accounts.models import Link, Role, User
from medgame.web.links import full_address
from medgame.web.views import problem


@public
def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request)
    if form.is_valid():
        auth.login(request, form.user)
        onward = request.GET.get("next", "")
        return redirect(
            onward if onward[:1] == "/" and url_has_allowed_host_and_scheme(onward, None) else "home"
        )
    context = {"form": form, "unclaimed": not User.objects.exists()}
    status = 429 if form.has_error("__all__", "too-many") else 200
    return render(request, "accounts/sign_in.html", context, status=status)


@signed_in
@require_POST
def sign_out(request: UserRequest) -> HttpResponse:
    auth.logout(request)
    response = redirect("accounts:sign-in")
    # On a shared computer, the Back button must not show the last user's pages.
    response["Clear-Site-Data"] = '"cache"'
    return response


@signed_in
def account(request: UserRequest) -> HttpResponse:
    user = request.user
    naming = forms.NameForm(request.POST if "name" in request.POST else None, initial={"name": user.name})
    changing = forms.ChangePasswordForm(request, bound="password" in request.POST)
    if naming.is_valid():
        user.name = naming.cleaned_data["name"]
        user.save(update_fields=["name"])
        messages.success(request, "Your name is changed.")
    elif changing.is_valid():
        user.set_password(changing.cleaned_data["password"])
        user.save(update_fields=["password"])
        Link.objects.filter(account=user).delete()
        auth.update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other devices are signed out.")
    else:
        return render(request, "accounts/account.html", {"naming": naming, "changing": changing})
    return redirect("accounts:account")


@signed_in
@require_safe
def token(request: UserRequest, user: int) -> HttpResponse:
    """A current CSRF token for a page that `user` opened. Nobody else may send what they typed."""
    if request.user.id != user:
        return HttpResponse("Sign in again.", status=401, content_type="text/plain")
    return JsonResponse({"token": get_token(request)})


@teacher
def teachers(request: UserRequest) -> HttpResponse:
    form, address = forms.InvitationForm(request.POST or None), None
    if form.is_valid():
        address = full_address(request, links.invitation(request.user, form.cleaned_data["note"]))
        form = forms.InvitationForm()
    context = {
        "form": form,
        "invitation": address,
        "days": links.INVITATION_DAYS,
        "waiting": links.unexpired().filter(sender=request.user, account=None).order_by("expires"),
        "teachers": User.objects.filter(role=Role.TEACHER, is_active=True).order_by("name"),
    }
    return render(request, "accounts/teachers.html", context)


@teacher
@require_POST
def withdraw_invitation(request: UserRequest, invitation: int) -> HttpResponse:
    get_object_or_404(Link, id=invitation, sender=request.user, account=None).delete()
    messages.success(request, "That link no longer works.")
    return redirect("accounts:teachers")


@public
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Opening a link does not use it up, since mail scanners open them too."""
    link = links.find(token)
    if link is None:
        return _spent(request)
    return _set_password(request, link, link.account) if link.account else _become_teacher(request, link)


def _become_teacher(request: HttpRequest, link: Link) -> HttpResponse:
    form = forms.NewAccountForm(request.POST or None)
    if form.is_valid():
        user = form.account(Role.TEACHER)
        with transaction.atomic():
            if not _use(link):
                return _spent(request)
            transaction.set_rollback(not form.save(user))
        if not form.errors:
            auth.login(request, user)
            return redirect("home")
    return render(request, "accounts/new_teacher.html", {"form": form, "sender": link.sender})


def _set_password(request: HttpRequest, link: Link, user: User) -> HttpResponse:
    form = forms.NewPasswordForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/new_password.html", {"form": form, "account": user})
    user.set_password(form.cleaned_data["password"])
    with transaction.atomic():
        if not _use(link):
            return _spent(request)
        user.save(update_fields=["password"])
    auth.login(request, user)
    return redirect("home")


def _use(link: Link) -> bool:
    return Link.objects.filter(id=link.id).delete()[0] > 0


def _spent(request: HttpRequest) -> HttpResponse:
    return problem(request, 404, "This link no longer works", "It was used, or has expired. Ask for another.")
