from django.urls import path

from medgame.web.analytics import views

app_name = "analytics"
urlpatterns = [path("assignments/<int:assignment>/analytics/", views.analytics, name="assignment")]
