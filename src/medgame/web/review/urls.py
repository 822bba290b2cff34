from django.urls import path

from medgame.web.review import views

app_name = "review"
urlpatterns = [
    path("games/<uuid:entry>/", views.page, name="page"),
    path("games/<uuid:entry>/dismiss/", views.dismiss, name="dismiss"),
    path("games/<uuid:entry>/reopen/", views.reopen, name="reopen"),
    path("games/<uuid:entry>/sign-off/", views.sign_off, name="sign-off"),
    path("games/<uuid:entry>/beat/", views.beat, name="beat"),
    path("games/<uuid:entry>/preview/", views.preview, name="preview"),
    path("games/<uuid:entry>/preview/session/", views.session, name="session"),
]
