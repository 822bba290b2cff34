"""A teacher's classes."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from medgame.reporting import spreadsheet
from medgame.web.access import UserRequest, teacher
from medgame.web.classroom import codes, roster
from medgame.web.classroom.access import class_for, versions_of
from medgame.web.classroom.forms import ClassForm, CoTeacherForm
from medgame.web.classroom.gradebook import Gradebook
from medgame.web.classroom.models import Classroom
from medgame.web.links import full_address


@teacher
def classes(request: UserRequest) -> HttpResponse:
    form = ClassForm(request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            made = Classroom.objects.create(name=form.cleaned_data["name"], owner=request.user)
            made.teachers.add(request.user)
        return redirect("classroom:students", made.id)
    taught = request.user.classes_taught.annotate(students=Count("members")).order_by("-id")
    wanted = request.GET.get("version")
    version = wanted and next((each for each in versions_of(request.user) if str(each.id) == wanted), None)
    return render(request, "classroom/classes.html", {"classes": taught, "form": form, "version": version})


@teacher
@require_safe
def overview(request: UserRequest, classroom: int) -> HttpResponse:
    found = class_for(request.user, classroom)
    book = Gradebook(found)
    rows = [
        (assignment, sum(row.standings[place].finished for row in book.rows))
        for place, assignment in enumerate(book.assignments)
    ]
    context = {"classroom": found, "assignments": rows[::-1], "students": len(book.rows)}
    return render(request, "classroom/class.html", context)


@teacher
@require_safe
def students(request: UserRequest, classroom: int) -> HttpResponse:
    found = class_for(request.user, classroom)
    context = {
        "classroom": found,
        "members": roster.by_name(found),
        "join_page": full_address(request, reverse("classroom:join")),
        "join_link": full_address(request, reverse("classroom:join-by-link", args=[found.shown_code])),
    }
    return render(request, "classroom/students.html", context)


@teacher
@require_POST
def change_code(request: UserRequest, classroom: int) -> HttpResponse:
    found = class_for(request.user, classroom)
    match request.POST.get("change"):
        case "renew":
            found.code, found.joinable = codes.new_code(), True
            messages.success(request, "The old code and link no longer work.")
        case "open" | "close" as change:
            found.joinable = change == "open"
    found.save(update_fields=["code", "joinable"])
    return redirect("classroom:students", found.id)


@teacher
@require_safe
def gradebook(request: UserRequest, classroom: int) -> HttpResponse:
    found = class_for(request.user, classroom)
    return render(request, "classroom/gradebook.html", {"classroom": found, "book": Gradebook(found)})


@teacher
@require_safe
def gradebook_csv(request: UserRequest, classroom: int) -> HttpResponse:
    found = class_for(request.user, classroom)
    name = f"{slugify(found.name, allow_unicode=True) or 'class'}-gradebook.csv"
    response = HttpResponse(spreadsheet.csv_bytes(Gradebook(found).cells()), spreadsheet.CONTENT_TYPE)
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


@teacher
def settings(request: UserRequest, classroom: int) -> HttpResponse:
    found = class_for(request.user, classroom)
    owns = found.owner_id == request.user.id
    naming = ClassForm(request.POST if "name" in request.POST else None, initial={"name": found.name})
    adding = CoTeacherForm(request.POST if owns and "teacher" in request.POST else None, found)
    if naming.is_valid():
        found.name = naming.cleaned_data["name"]
        found.save(update_fields=["name"])
        messages.success(request, "The class is renamed.")
    elif adding.is_valid():
        found.teachers.add(adding.cleaned_data["teacher"])
    else:
        teachers = found.teachers.order_by("name")
        context = {"classroom": found, "owns": owns, "naming": naming, "adding": adding, "teachers": teachers}
        return render(request, "classroom/settings.html", context)
    return redirect("classroom:settings", found.id)


@teacher
@require_POST
def remove_teacher(request: UserRequest, classroom: int, colleague: int) -> HttpResponse:
    """The owner removes a co-teacher, or a co-teacher leaves."""
    found = class_for(request.user, classroom)
    owns = found.owner_id == request.user.id
    removable = (
        found.teachers.exclude(id=found.owner_id) if owns else found.teachers.filter(id=request.user.id)
    )
    roster.remove_teacher(found, get_object_or_404(removable, id=colleague))
    return redirect("classroom:settings", found.id) if owns else redirect("classroom:classes")


@teacher
@require_POST
def delete(request: UserRequest, classroom: int) -> HttpResponse:
    found = get_object_or_404(Classroom, id=classroom, owner=request.user)
    if request.POST.get("confirmation", "").split() != found.name.split():
        messages.error(request, "Nothing was deleted, because what you typed is not the class's name.")
        return redirect("classroom:settings", found.id)
    with transaction.atomic():
        roster.remove(found.members.all())
        found.delete()
    messages.success(request, f"{found.name} is deleted, with all its data.")
    return redirect("classroom:classes")
