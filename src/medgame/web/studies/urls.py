from django.urls import path

from medgame.web.studies.views import designing, results, taking_part

app_name = "studies"
urlpatterns = [
    path("classes/<int:classroom>/studies/new/", designing.new, name="new"),
    path("studies/<int:study>/", designing.overview, name="study"),
    path("studies/<int:study>/edit/", designing.edit, name="edit"),
    path("studies/<int:study>/questions/new/", designing.quiz_question, name="new-question"),
    path("studies/<int:study>/questions/<int:question>/", designing.quiz_question, name="question"),
    path(
        "studies/<int:study>/questions/<int:question>/delete/",
        designing.delete_question,
        name="delete-question",
    ),
    path("studies/<int:study>/state/", designing.change_state, name="state"),
    path("studies/<int:study>/copy/", designing.copy, name="copy"),
    path("studies/<int:study>/delete/", designing.delete, name="delete"),
    path("studies/<int:study>/report/", results.report, name="report"),
    path("studies/<int:study>/data.zip", results.data, name="data"),
    path("studies/<int:study>/take-part/", taking_part.take_part, name="take-part"),
    path("studies/<int:study>/consent/", taking_part.consent, name="consent"),
    path("studies/<int:study>/withdraw/", taking_part.withdraw, name="withdraw"),
]
