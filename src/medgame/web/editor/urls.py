from django.urls import include, path

from medgame.web.editor import history, views

app_name = "editor"
_pages = [
    path("", views.outline, name="outline"),
    path("scenes/<str:scene>/", views.scene, name="scene"),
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
