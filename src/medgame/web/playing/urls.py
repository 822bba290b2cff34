from django.urls import path

from medgame.web.playing import page

app_name = "playing"
urlpatterns = [path("player/<slug:edition>/<path:name>", page.player_file, name="file")]
