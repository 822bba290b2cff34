from support.classes import assign, class_of

OPEN_TO = {"analytics:assignment": "owner"}


def furnish(world):
    return {"assignment": assign(class_of(world.owner, world.student), world.version).id}
