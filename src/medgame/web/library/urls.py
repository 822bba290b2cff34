from django.urls import path

from medgame.web.library.views import cases, downloads, listing, managing

app_name = "library"
urlpatterns = [
    path("library/", listing.games, name="list"),
    path("library/examples/", listing.add_examples, name="examples"),
    path("library/upload/", listing.upload_game, name="upload"),
    path("library/training/", downloads.training, name="training"),
    path("make/", cases.make, name="make"),
    path("make/files/<uuid:upload>/", cases.cases, name="cases"),
    path("make/files/<uuid:upload>/discard/", cases.discard_cases, name="discard-cases"),
    path("make/<uuid:submission>/", cases.case, name="case"),
    path("make/<uuid:submission>/progress/", cases.progress, name="progress"),
    path("make/<uuid:submission>/stop/", cases.stop, name="stop"),
    path("make/<uuid:submission>/discard/", cases.discard_case, name="discard-case"),
    path("games/<uuid:entry>/again/", cases.make_again, name="again"),
    path("games/<uuid:entry>/manage/", managing.manage, name="manage"),
    path("games/<uuid:entry>/share/", managing.share, name="share"),
    path("games/<uuid:entry>/specialty/", managing.file_under, name="specialty"),
    path("games/<uuid:entry>/archive/", managing.archive, name="archive"),
    path("games/<uuid:entry>/delete/", managing.delete, name="delete"),
    path("games/<uuid:entry>/media/", managing.media, name="media"),
    path("games/<uuid:entry>/assets/<str:name>", managing.asset, name="asset"),
    path("games/<uuid:entry>/download/<slug:form>/", downloads.download, name="download"),
]
