from django.urls import include, path

from medgame.web.editor import history, notes, views

app_name = "editor"
_pages = [
    path("", views.outline, name="outline"),
    path("scenes/<str:scene>/", views.scene, name="scene"),
    path("scenes/<str:scene>/notes/", views.leave_note, name="leave_note"),
    path("notes/<int:note>/", views.note, name="note"),
    path("notes/<int:note>/progress/", notes.progress, name="progress"),
    path("notes/<int:note>/settle/", notes.settle, name="settle"),
    path("facts/", views.chart, name="chart"),
    path("facts/<str:fact>/", views.fact, name="fact"),
    path("new-fact/", views.new_fact, name="new_fact"),
    path("diagnosis/", views.diagnosis, name="diagnosis"),
    path("diagnosis/old-names/", views.old_names, name="old_names"),
    path("story/", views.story, name="story"),
    path("history/", history.history, name="history"),
    path("history/compare/", history.compare, name="compare"),
    path("history/<int:number>/restore/", history.restore, name="restore"),
]
urlpatterns = [path("games/<uuid:entry>/edit/", include(_pages))]
