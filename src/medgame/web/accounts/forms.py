from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from medgame.web.accounts import limits
from medgame.web.accounts.models import Role, User

_TAKEN = "That username is taken. If it is yours, sign in."


def _username(**options: Any) -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(max_length=100, widget=forms.TextInput(typing), **options)


def _password(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(strip=False, max_length=1000, widget=widget, **options)


def _new_password(label: str) -> forms.CharField:
    return _password(
        "new-password", label=label, help_text="At least 10 characters.", validators=[validate_password]
    )


def _checked(request: HttpRequest, username: str, password: str) -> User | None:
    """A whole class may share one address, and a stranger elsewhere must not lock a student out with ease."""
    address = limits.address_of(request)
    guess = limits.guess({f"{address} {username}": 10, f"user {username}": 100, f"address {address}": 600})
    if not guess.allowed:
        raise forms.ValidationError(limits.TOO_MANY, code="too-many")
    user = authenticate(request, username=username, password=password)
    if user:
        guess.forgive()
    return user


class SignInForm(forms.Form):
    username = _username()
    password = _password("current-password")
    user: User

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self._request = request

    def clean(self) -> None:
        if self.errors:
            return
        username = User.normalize_username(self.cleaned_data["username"])
        user = _checked(self._request, username, self.cleaned_data["password"])
        if not user:
            raise forms.ValidationError("That username and password do not match.")
        self.user = user


class NameForm(forms.Form):
    name = forms.CharField(
        label="Full name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )


class NewAccountForm(NameForm):
    username = _username(help_text="What you will sign in with. An email address will do.")
    password = _new_password("Password")

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if not username.isprintable() or not 0 < len(username) <= 100:
            raise forms.ValidationError("Use letters, digits and punctuation.")
        if User.objects.filter(username=username).exists():
            raise forms.ValidationError(_TAKEN)
        return username

    def account(self, role: Role) -> User:
        """Not yet saved. Hashing is slow, so call this outside any transaction."""
        user = User(username=self.cleaned_data["username"], name=self.cleaned_data["name"], role=role)
        user.set_password(self.cleaned_data["password"])
        return user

    def save(self, user: User) -> bool:
        """False, with an error on the form, if someone has just taken the username."""
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("username", _TAKEN)
        return not self.errors


class NewPasswordForm(forms.Form):
    password = _new_password("New password")


class ChangePasswordForm(NewPasswordForm):
    current = _password("current-password", label="Current password")
    field_order = ["current"]

    def __init__(self, request: HttpRequest, bound: bool) -> None:
        super().__init__(request.POST if bound else None)
        self._request = request

    def clean_current(self) -> None:
        if not _checked(self._request, self._request.user.get_username(), self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your password.")


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who is it for?", max_length=150, help_text="Only you see this.")
