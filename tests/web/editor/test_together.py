"""Revisions, and two people editing at once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from support.furniture import client_of, entry_of, person
from support.playing import option, scene
from support.samples import sample
from support.sheets import Form, address, game_of, words

from medgame.web.library import rendering


@pytest.fixture
def colleague(entry):
    entry.shared_with.add(user := person("colleague"))
    return lambda *page: Form(client_of(user), address(entry, *page))


def test_edits_to_different_parts_merge(form, colleague, entry):
    mine = form("scene", "s3")
    colleague("scene", "s3").save({"options-0-feedback": "Theirs.", "outcome": ["outcome-1", "outcome-0"]})
    response = mine.save({"outcome-0-text": "Mine.", "options-1-feedback": "Mine too."})
    assert "added to those that Test Colleague saved" in words(response)
    orders = scene(game_of(entry), "s3")
    assert [option.feedback for option in orders.options[:2]] == ["Theirs.", "Mine too."]
    assert [line.text for line in orders.outcome] == ["Troponin T is 310 ng/L.", "Mine."]


@pytest.mark.parametrize("whose", ["mine", "theirs"])
def test_edits_to_one_part_are_both_shown_and_wait_for_a_choice(form, colleague, entry, whose):
    first = form("scene", "s3")
    colleague("scene", "s3").save({"lines-0-text": "Said theirs."})
    clash = first.save({"lines-0-text": "Said mine.", "scene-title": "Tests"})
    assert clash.status_code == 409
    assert all(text in words(clash) for text in ("Test Colleague changed the same part", "Said theirs"))
    second = first.again(clash)
    assert second.save().status_code == 409
    assert scene(game_of(entry), "s3").title == "Orders"
    second.save(second.keep(whose))
    orders = scene(game_of(entry), "s3")
    assert (orders.title, orders.lines[0].text) == ("Tests", f"Said {whose}.")


def test_a_form_sent_twice_is_saved_once(form, entry):
    sheet = form("outline")
    for _ in range(2):
        sheet.save({"acts-2-scenes": ["acts-2-scenes-0", "new1"], "new1-title": "The clinic"})
    assert (len(game_of(entry).storyline.main_scenes()), entry.head) == (6, 2)


def test_an_asset_job_is_no_conflict_and_its_work_is_kept(teacher, as_teacher):
    entry = entry_of(teacher)
    sheet = Form(as_teacher, address(entry, "story"))
    rendering.remake(entry.jobs.create(kind="assets", argument={"allow_identifiers": False}))
    made = game_of(entry).assets
    assert "meanwhile" not in words(sheet.save({"story-title": "A Knee"}))
    assert made
    assert game_of(entry).assets == made


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_instant_lose_nothing(teacher, entry):
    """Four change an option each, and two change the same line."""
    changes = [{f"options-{n}-feedback": f"Reason {n}."} for n in range(4)]
    changes += [{"lines-0-text": "One."}, {"lines-0-text": "Other."}]
    sheets = [Form(client_of(teacher), address(entry, "scene", "s3")) for _ in changes]
    together = Barrier(len(changes))

    def save(sheet, change):
        together.wait()
        try:
            return sheet.client.post(sheet.url, sheet.values | change).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(changes)) as threads:
        statuses = list(threads.map(save, sheets, changes))
    orders = scene(game_of(entry), "s3")
    assert (statuses[:4], sorted(statuses[4:]), entry.head) == ([302] * 4, [302, 409], 6)
    assert [option.feedback for option in orders.options[:4]] == [f"Reason {n}." for n in range(4)]
    assert orders.lines[0].text == ["One.", "Other."][statuses[4:].index(302)]


def test_revisions_are_compared_and_restored_but_never_over_an_unseen_edit(form, entry, as_teacher):
    form("scene", "s3").save({"options-4-grade": "harmful"})
    compare = address(entry, "compare")
    assert "Grade Removed: Poor Added: Harmful" in words(as_teacher.get(f"{compare}?from=1&to=2"))
    assert "Choose two revisions from 1 to 2" in words(as_teacher.get(f"{compare}?from=x&to=9", follow=True))
    form("story").save({"story-title": "Pressure"})
    assert "nothing was restored" in words(
        as_teacher.post(address(entry, "restore", 1), {"base": 2}, follow=True)
    )
    assert option(game_of(entry), "o35").grade == "harmful"
    assert "Restored revision 1" in words(
        as_teacher.post(address(entry, "restore", 1), {"base": 3}, follow=True)
    )
    assert (game_of(entry), entry.head) == (sample(), 4)
