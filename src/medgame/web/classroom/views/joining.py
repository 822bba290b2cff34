"""Joining a class by its code or its link."""

from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from medgame.web.access import public
from medgame.web.accounts import limits
from medgame.web.accounts.forms import NewAccountForm
from medgame.web.accounts.models import Role, User
from medgame.web.classroom import codes
from medgame.web.classroom.forms import CodeForm
from medgame.web.classroom.models import Classroom
from medgame.web.classroom.roster import MOST_STUDENTS

# A whole lecture hall may mistype at one address. There are 850 billion codes.
WRONG_CODES_FROM_AN_ADDRESS = 1000
WRONG_CODES_FROM_AN_ACCOUNT = 20


class _NoEntryError(Exception):
    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason)
        self.status = status


@public
def by_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "classroom/join_code.html", {"form": form})
    try:
        return redirect("classroom:join-by-link", _class_of(request, form.cleaned_data["code"]).shown_code)
    except _NoEntryError as refusal:
        return _ask_again(request, form.cleaned_data["code"], refusal)


@public
def by_link(request: HttpRequest, code: str) -> HttpResponse:
    try:
        classroom = _class_of(request, code)
    except _NoEntryError as refusal:
        return _ask_again(request, code, refusal)
    user = request.user if isinstance(request.user, User) else None
    if user and classroom.members.filter(student=user).exists():
        return redirect("classroom:home")
    form = NewAccountForm(request.POST or None)
    if request.method == "POST" and (student := _enrolled(classroom, user, form)):
        if user is None:
            auth.login(request, student)
        messages.success(request, f"You have joined {classroom.name}.")
        return redirect("classroom:home")
    return render(request, "classroom/join.html", {"classroom": classroom, "form": form})


def _class_of(request: HttpRequest, typed: str) -> Classroom:
    user = request.user if isinstance(request.user, User) else None
    most = {f"code from {limits.address_of(request)}": WRONG_CODES_FROM_AN_ADDRESS}
    guess = limits.guess(most | ({f"code by {user.id}": WRONG_CODES_FROM_AN_ACCOUNT} if user else {}))
    if not guess.allowed:
        raise _NoEntryError(limits.TOO_MANY, 429)
    classroom = Classroom.objects.filter(code=codes.as_stored(typed)).first()
    if classroom is None:
        raise _NoEntryError(
            "No class has that code. Check it, or ask your teacher whether it has changed.", 404
        )
    guess.forgive()
    if user and classroom.members.filter(student=user).exists():
        return classroom
    if not classroom.joinable:
        raise _NoEntryError("That class is closed to new students. Ask your teacher to open it.", 403)
    if classroom.members.count() >= MOST_STUDENTS:
        raise _NoEntryError(f"That class is full, with {MOST_STUDENTS:,} students.", 403)
    return classroom


def _ask_again(request: HttpRequest, typed: str, refusal: _NoEntryError) -> HttpResponse:
    form = CodeForm({"code": typed})
    form.add_error("code", str(refusal))
    return render(request, "classroom/join_code.html", {"form": form}, status=refusal.status)


def _enrolled(classroom: Classroom, user: User | None, form: NewAccountForm) -> User | None:
    if user:
        return None if user.is_teacher else classroom.members.get_or_create(student=user)[0].student
    if not form.is_valid():
        return None
    student = form.account(Role.STUDENT)
    with transaction.atomic():
        return classroom.members.create(student=student).student if form.save(student) else None
