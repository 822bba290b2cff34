"""One student, as their teacher sees them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from medgame.web.access import UserRequest, teacher
from medgame.web.accounts import links
from medgame.web.classroom import roster
from medgame.web.classroom.access import member_for
from medgame.web.classroom.models import Membership
from medgame.web.classroom.standing import standings
from medgame.web.links import full_address


@teacher
@require_safe
def page(request: UserRequest, member: int) -> HttpResponse:
    return _page(request, member_for(request.user, member))


def _page(request: UserRequest, member: Membership, reset_link: str = "", status: int = 200) -> HttpResponse:
    context = {
        "member": member,
        "classroom": member.classroom,
        "standings": standings(member.classroom.assignments.with_version().order_by("-id"), [member])[0],
        "may_reset": roster.may_reset(request.user, member.student),
        "reset_link": reset_link,
        "reset_days": links.RESET_DAYS,
    }
    return render(request, "classroom/member.html", context, status=status)


@teacher
@require_POST
def reset_password(request: UserRequest, member: int) -> HttpResponse:
    found = member_for(request.user, member)
    if not roster.may_reset(request.user, found.student):
        return _page(request, found, status=403)
    return _page(request, found, full_address(request, links.password_reset(found.student, request.user)))


@teacher
@require_POST
def remove(request: UserRequest, member: int) -> HttpResponse:
    found = member_for(request.user, member)
    roster.remove(Membership.objects.filter(id=found.id))
    done = f"{found.student.name} is removed, with all their work in this class."
    messages.success(request, f"{done} Renew the code if they should not join again.")
    return redirect("classroom:students", found.classroom_id)
