from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from support.furniture import person
from support.studying import Subject, students, study_of

from medgame.web.studies.design import arm_of, conditions_for


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_arms_are_balanced_after_every_block(seed):
    orders = [arm_of("crossover", seed, number) for number in range(60)]
    assert all(len(set(orders[start : start + 6])) == 6 for start in range(0, 60, 6))
    for start in range(0, 60, 3):
        assert len({arm_of("parallel", seed, start + n) for n in range(3)}) == 3
        for case in range(4):
            three = [conditions_for(order, case) for order in orders[start : start + 3]]
            assert all(len(set(place)) == 3 for place in zip(*three, strict=True))


def test_the_seed_decides_and_favours_no_order():
    firsts = Counter(arm_of("crossover", str(seed), 0) for seed in range(1200))
    assert len(firsts) == 6
    assert all(160 < count < 240 for count in firsts.values())


def test_a_seed_gives_the_same_arms_in_every_release():
    arms = ["".join(condition[0] for condition in arm_of("crossover", "seed", n)) for n in range(9)]
    assert " ".join(arms) == "mrt tmr rtm trm mtr rmt rmt mtr trm"


@pytest.mark.django_db(transaction=True)
def test_students_who_all_click_twice_at_once_get_one_place_each():
    members = students(6)
    study = study_of(person("teacher"), members)
    tabs = [Subject(study, student) for student in members * 2]
    together = Barrier(len(tabs))

    def agree(tab):
        together.wait()
        tab.consent()
        together.wait()
        tab.client.post(tab.url, {"step": 0, "q1": 0, "q2": 0})
        tab.client.post(tab.url, {"step": 1})
        connection.close()

    with ThreadPoolExecutor(len(tabs)) as pool:
        list(pool.map(agree, tabs))
    study.refresh_from_db()
    assert (study.enrolled, sorted(p.number for p in study.participants.all())) == (6, list(range(6)))
    assert len({tuple(p.periods.values_list("condition")) for p in study.participants.all()}) == 6
    assert study.classroom.members.filter(attempts__isnull=False).count() == 4
