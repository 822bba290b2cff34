from django.urls import path

from medgame.web.classroom.views import play

app_name = "classroom"
urlpatterns = [
    path("attempts/<int:attempt>/", play.page, name="attempt"),
    path("attempts/<int:attempt>/session/", play.session, name="session"),
    path("attempts/<int:attempt>/assets/<slug:token>", play.asset, name="asset"),
]
