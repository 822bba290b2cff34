from django.urls import path

from medgame.web.classroom.views import assignments, classes, joining, members, play, work

app_name = "classroom"
urlpatterns = [
    path("classes/", classes.classes, name="classes"),
    path("classes/<int:classroom>/", classes.overview, name="class"),
    path("classes/<int:classroom>/students/", classes.students, name="students"),
    path("classes/<int:classroom>/code/", classes.change_code, name="code"),
    path("classes/<int:classroom>/gradebook/", classes.gradebook, name="gradebook"),
    path("classes/<int:classroom>/gradebook.csv", classes.gradebook_csv, name="gradebook-csv"),
    path("classes/<int:classroom>/settings/", classes.settings, name="settings"),
    path(
        "classes/<int:classroom>/teachers/<int:colleague>/remove/",
        classes.remove_teacher,
        name="remove-teacher",
    ),
    path("classes/<int:classroom>/delete/", classes.delete, name="delete-class"),
    path("classes/<int:classroom>/assign/", assignments.create, name="assign"),
    path("assignments/<int:assignment>/", assignments.page, name="assignment"),
    path("assignments/<int:assignment>/edit/", assignments.edit, name="edit-assignment"),
    path("assignments/<int:assignment>/move/", assignments.move, name="move"),
    path("assignments/<int:assignment>/delete/", assignments.delete, name="delete-assignment"),
    path("assignments/<int:assignment>/extensions/<int:member>/", assignments.extend, name="extension"),
    path("members/<int:member>/", members.page, name="member"),
    path("members/<int:member>/reset-password/", members.reset_password, name="reset-password"),
    path("members/<int:member>/remove/", members.remove, name="remove-member"),
    path("join/", joining.by_code, name="join"),
    path("join/<str:code>/", joining.by_link, name="join-by-link"),
    path("work/", work.home, name="home"),
    path("assignments/<int:assignment>/start/", work.start, name="start"),
    path("attempts/<int:attempt>/", play.page, name="attempt"),
    path("attempts/<int:attempt>/session/", play.session, name="session"),
    path("attempts/<int:attempt>/assets/<slug:token>", play.asset, name="asset"),
]
