from medgame.web.library import intake

_SHARERS = "owner colleague"
OPEN_TO = {
    **{f"library:{name}": "teachers" for name in ("list", "examples", "upload", "training", "make")},
    **{f"library:{name}": "owner" for name in ("cases", "discard-cases", "case", "progress", "stop")},
    **{f"library:{name}": "owner" for name in ("discard-case", "share", "archive", "delete")},
    **{
        f"library:{name}": _SHARERS for name in ("again", "manage", "specialty", "media", "asset", "download")
    },
}


def furnish(world):
    first, _ = intake.submit(world.owner, "cases.csv", [world.version.game.case] * 2)
    (world.entry.folder / "assets").mkdir(parents=True, exist_ok=True)
    (world.entry.folder / "assets" / "room.svg").write_text("<svg/>")
    return {"upload": first.upload_id, "submission": first.id, "name": "room.svg", "form": "json"}
