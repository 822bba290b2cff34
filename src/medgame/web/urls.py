from django.conf import settings
from django.urls import include, path

from medgame.web import views

urlpatterns = [
    path("", views.home, name="home"),
    *(path("", include(f"medgame.web.{app}.urls")) for app in settings.APPS),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
