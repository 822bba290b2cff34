import re

from django.test import RequestFactory

from medgame.web.playing.page import Link, player_page

OPEN_TO = {"playing:file": "anyone"}


def furnish(world):
    page = player_page(RequestFactory().get("/"), title="", session_url="", exit=Link("", ""))
    return {"edition": re.search(r"/player/(\w+)/", page.text)[1], "name": "app.js"}
