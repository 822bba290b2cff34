"""Every route, as each role and as a stranger.

`routes/APP.py` says who may use each of an app's routes in `OPEN_TO`. Its `furnish(world)` makes what they
need, and returns their arguments by name, with a dict under a route's own name for any that differ there.
"""

import runpy
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from support.furniture import client_of, entry_of, person, published

# The owner has shared a game with the colleague. The student and the classmate are in the owner's class.
TEACHERS = ["owner", "colleague", "other_teacher"]
STUDENTS = ["student", "classmate", "other_student"]
GROUPS = {"anyone": ["stranger", *TEACHERS, *STUDENTS], "teachers": TEACHERS, "students": STUDENTS}
FILES = [Path(__file__).parent / "routes" / f"{app}.py" for app in settings.APPS]
TABLES = {file.stem: runpy.run_path(str(file)) for file in FILES if file.exists()}
OPEN_TO = {"home": "teachers students"} | {
    name: who for table in TABLES.values() for name, who in table["OPEN_TO"].items()
}


def all_routes(resolver, prefix="", outer=()):
    for entry in resolver.url_patterns:
        arguments = (*outer, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from all_routes(entry, f"{entry.namespace}:" if entry.namespace else prefix, arguments)
        else:
            yield f"{prefix}{entry.name}", arguments


ROUTES = list(all_routes(get_resolver()))


@pytest.fixture
def world(db):
    people = {name: person(name) for name in TEACHERS} | {name: person(name, "student") for name in STUDENTS}
    world = SimpleNamespace(**people, stranger=None, entry=entry_of(people["owner"]))
    world.entry.shared_with.add(world.colleague)
    world.version = published(world.entry)
    world.arguments = {"": {}} | {app: table["furnish"](world) for app, table in TABLES.items()}
    return world


def path_of(name, arguments, world):
    known = {"entry": world.entry.id} | world.arguments[name.rpartition(":")[0]]
    known |= known.get(name, {})
    return reverse(name, kwargs={argument: known[argument] for argument in arguments})


def answer(client, method, path):
    """The response, with whatever the request changed undone."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(path)
        if response.streaming:
            b"".join(response.streaming_content)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def is_refusal(response):
    return response.status_code in (401, 403, 404) or "/sign-in/?next=" in response.get("Location", "")


def test_every_route_is_listed_once():
    assert sorted(name for name, _ in ROUTES) == sorted(OPEN_TO)


@pytest.mark.parametrize("app", ["", *TABLES])
def test_a_route_serves_only_those_it_is_for(world, app):
    faults = []
    clients = {who: client_of(getattr(world, who)) for who in GROUPS["anyone"]}
    strict = {who: client_of(getattr(world, who), enforce_csrf_checks=True) for who in clients}
    for name, arguments in ROUTES:
        if name.rpartition(":")[0] != app:
            continue
        path = path_of(name, arguments, world)
        allowed = {who for word in OPEN_TO[name].split() for who in GROUPS.get(word, [word])}
        for who in GROUPS["anyone"]:
            responses = [answer(clients[who], method, path) for method in ("get", "post")]
            served = any(not is_refusal(it) and it.status_code != 405 for it in responses)
            if served != (who in allowed):
                faults.append(f"{name} gave {who} {[it.status_code for it in responses]}")
            for policy in (it["Content-Security-Policy"] for it in responses):
                if "default-src 'none'" not in policy or ("unsafe" in policy and "sandbox" not in policy):
                    faults.append(f"{name} has the policy {policy}")
        for who in sorted(allowed)[:1]:
            if answer(strict[who], "post", path).status_code != 403:
                faults.append(f"{name} takes a post with no CSRF token")
    assert not faults, "\n".join(faults)
