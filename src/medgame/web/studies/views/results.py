"""A study's report and its data."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from medgame.web.access import UserRequest, teacher
from medgame.web.studies.design import Condition
from medgame.web.studies.export import export
from medgame.web.studies.report import SMALL_SAMPLE, report_of
from medgame.web.studies.views.designing import study_for


@teacher
@require_safe
def report(request: UserRequest, study: int) -> HttpResponse:
    found = study_for(request.user, study)
    context = {
        "study": found,
        "classroom": found.classroom,
        "conditions": Condition.labels,
        "few": SMALL_SAMPLE,
    }
    return render(request, "studies/report.html", context | report_of(found))


@teacher
@require_safe
def data(request: UserRequest, study: int) -> HttpResponse:
    found = study_for(request.user, study)
    headers = {"Content-Disposition": f'attachment; filename="study-{found.id}.zip"'}
    return HttpResponse(export(found), content_type="application/zip", headers=headers)
