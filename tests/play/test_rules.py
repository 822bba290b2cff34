from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.playing import (
    FINISH,
    NEXT,
    SKIP,
    Play,
    attempt_of,
    option,
    recorded,
    scene,
    wander,
)
from support.samples import SAMPLE, sample

from medgame.play import Rules
from medgame.play.attempt import Ask, PlayError, read_attempt
from medgame.play.shuffle import shuffled
from medgame.story.chart import Figure
from medgame.story.game import signed
from medgame.story.storyline import Line

RANKED = ["o21", "o22", "o23"]


def lines(view):
    return [entry.text for entry in view.log if entry.kind == "line"]


def charted(view):
    return [fact.id for fact in view.chart.facts]


@pytest.mark.parametrize("record", recorded(), ids=lambda record: record["name"])
def test_recorded_attempts(record):
    rules = Rules(sample())
    view = rules.view(attempt_of(record, rules))
    assert [round(decision.score, 4) for decision in view.screen.decisions] == record["scores"]
    assert view.percent == record["percent"]
    assert sum(source.met == "unseen" for source in view.screen.sources) == record["unseen"]


def test_an_attempt_of_format_1_still_opens():
    view = Rules(sample()).view(read_attempt((SAMPLE / "attempt.json").read_bytes()))
    assert (view.screen.kind, view.percent) == ("debrief", 74)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(b'{"format": 2}', "another version"), (b"{", "damaged"), (b'{"seed": 1}', "damaged")],
)
def test_an_unreadable_attempt_names_the_cause(saved, cause):
    with pytest.raises(PlayError, match=cause):
        read_attempt(saved)


def test_an_edit_ends_an_attempt_but_a_figure_or_a_sign_off_does_not():
    game = sample()
    attempt = Rules(game).begin(1)
    game.chart.facts[0].figures = [Figure(file="assets/a.png", alt="A figure")]
    game = signed(game, "Dr A", "2026-01-01T00:00:00Z")
    assert Rules(game).view(attempt).about.signed_off_by == "Dr A"
    option(game, "o42").grade = "acceptable"
    with pytest.raises(PlayError, match="edited"):
        Rules(game).view(attempt)


@pytest.mark.parametrize(
    ("before", "action"),
    [
        ([], ["o21"]),
        ([], "travel"),
        ([], FINISH),
        ([SKIP], NEXT),
        ([SKIP], ["o11"]),
        ([SKIP, "smoking", "travel", "PMH"], "sweating"),
        ([SKIP, FINISH, SKIP], SKIP),
        ([SKIP, FINISH, SKIP], ["o21", "o22"]),
        ([SKIP, FINISH, SKIP], ["o21", "o21", "o22"]),
        ([SKIP, FINISH, SKIP, RANKED, SKIP], []),
        ([SKIP, FINISH, SKIP, RANKED, SKIP], ["o41"]),
        ([SKIP, FINISH, SKIP, RANKED, SKIP], ["o31", "o32", "o33"]),
        ([SKIP, FINISH, SKIP, RANKED, SKIP, ["o31"], SKIP, ["o41"], SKIP], NEXT),
    ],
)
def test_an_action_that_does_not_fit_is_refused(before, action):
    play = Play(sample())
    play.do(*before)
    with pytest.raises(PlayError):
        play.do(action)


def test_a_learner_cannot_claim_a_match():
    view = Play(sample()).do(SKIP, Ask(text="qqq", option="o11"))
    assert view.screen.answers[0].status == "not_understood"


def test_the_outcome_brings_only_what_the_enquiry_missed():
    view = Play(sample()).answer("sweating", FINISH)
    assert lines(view).count("I'm drenched, and I feel sick.") == 1
    assert "He takes amlodipine for hypertension." in lines(view)
    assert charted(view) == ["f1", "f2", "f3", "f4", "f7", "f8"]


def test_a_differential_is_marked_only_in_the_debrief():
    game = sample()
    option(game, "o21").detour = option(game, "o34").detour
    play = Play(game)
    noted = play.do(SKIP, FINISH, SKIP, RANKED)
    assert (noted.screen.kind, noted.percent) == ("noted", 0)
    assert noted.chart.differential[0] == "Myocardial infarction"
    assert play.answer(["o32"], ["o42"]).percent == 25


def test_a_detour_is_marked_charts_nothing_rewinds_and_is_remembered():
    game = sample()
    scene(game, "x1").lines[0].facts = ["f6"]
    option(game, "ox1").facts = ["f5"]
    play = Play(game)
    before = charted(play.answer(FINISH, RANKED))
    views = [play.do(action) for action in (["o34"], NEXT, NEXT, NEXT, ["ox1"], NEXT, NEXT, NEXT)]
    kinds = ["detour", "line", "line", "single", "feedback", "line", "rewind", "feedback"]
    assert [view.screen.kind for view in views] == kinds
    assert [view.stage.what_if for view in views] == ["Exercise treadmill test"] * 7 + [None]
    assert charted(views[-1]) == before
    assert lines(play.answer())[-2] == "I am glad that we kept him off that treadmill."
    assert lines(Play(game).answer(FINISH, RANKED, ["o31"]))[-2] == "You chose your tests safely."


def test_only_the_worst_pick_plays_its_detour():
    game = sample()
    option(game, "o35").detour = [scene(game, "s5").model_copy(update={"id": "x2"})]
    view = Play(game).answer(FINISH, RANKED, ["o35", "o34"], ["ox1"])
    assert [entry.text for entry in view.log if entry.kind == "scene" and entry.what_if] == [
        "On the treadmill"
    ]


def test_an_enquiry_answers_from_no_later_phase():
    game = sample()
    option(game, "o11").facts = option(game, "o11").reply.facts = ["f3", "f13"]
    option(game, "o13").facts = ["f14"]
    screen = Play(game).do(SKIP, "sweating", "smoking").screen
    assert [([f.id for f in a.facts], a.reply, a.status) for a in screen.answers] == [
        (["f3"], None, "answered"),
        ([], None, "not_recorded"),
    ]
    assert screen.spent == 1


def test_only_a_new_result_uses_the_budget():
    asked = ["family history", "alcohol", "qqq", "smoking", "do you smoke", "chest pain"]
    screen = Play(sample()).do(SKIP, *asked).screen
    statuses = ["not_recorded", "not_recorded", "not_understood", "answered", "known", "known"]
    assert ([answer.status for answer in screen.answers], screen.spent) == (statuses, 1)


def test_a_reply_without_facts_is_a_free_answer():
    game = sample()
    option(game, "o15").reply = Line(speaker="nurse", text="His sister is on her way.")
    play = Play(game)
    screen = play.do(SKIP, "family history").screen
    assert (screen.answers[0].status, screen.spent) == ("answered", 0)
    assert not play.do(FINISH).screen.options[0].unrecorded


def test_an_option_whose_facts_are_in_the_chart_is_free_and_still_earns_its_credit():
    game = sample()
    scene(game, "s1").decision.limit = 1
    option(game, "o12").facts = option(game, "o12").reply.facts = ["f2"]
    play = Play(game)
    assert [answer.status for answer in play.do(SKIP, "PMH", "sweating").screen.answers] == [
        "known",
        "answered",
    ]
    assert play.do(FINISH).screen.score == 1


def test_a_list_of_requests_stops_at_the_budget():
    screen = Play(sample()).do(SKIP, "smoking, travel, PMH and sweating").screen
    assert [answer.understood for answer in screen.answers] == [
        "Smoking",
        "Recent travel",
        "Past medical history",
    ]


def test_full_marks_are_within_any_budget():
    game = sample()
    scene(game, "s1").decision.limit = 1
    assert Play(game).do(SKIP, "PMH", FINISH).screen.score == 1


@pytest.mark.parametrize(("grade", "score"), [("acceptable", 0.6), ("poor", 0), ("harmful", 0)])
def test_a_single_choice_scores_by_its_grade(grade, score):
    game = sample()
    option(game, "o42").grade = grade
    assert Play(game).answer(FINISH, RANKED, ["o31"], ["o42"]).screen.decisions[-1].score == score


def test_poor_picks_never_take_a_score_below_zero_and_a_prediction_is_not_scored():
    game = sample()
    option(game, "o31").critical = False
    scene(game, "s1").decision.scored = False
    view = Play(game).answer(FINISH, RANKED, ["o35"], ["o41"])
    assert (view.screen.decisions[2].score, view.percent) == (0, 67)


def test_the_right_option_is_as_often_in_each_place():
    options = scene(sample(), "s4").options
    places = Counter(shuffled(options, seed).index(options[0]) for seed in range(4000))
    assert all(900 < places[place] < 1100 for place in range(4))
    assert shuffled(options, 7) == shuffled(options[::-1], 7)


@settings(max_examples=25)
@given(st.integers(0, 2**32 - 1))
def test_no_view_holds_anything_before_its_time(seed):
    game = sample()
    answered, percent = set(), 0
    for _, view in wander(game, seed):
        assert percent <= view.percent <= 100
        percent = view.percent
        if view.screen.kind == "debrief":
            break
        if view.screen.kind == "feedback":
            answered.add(view.screen.id)
        shown = view.model_dump_json()
        reached = {entry.text for entry in view.log if entry.kind == "scene"}
        secrets = [game.case.title, game.case.text[:40], game.storyline.debrief.summary, '"start"']
        secrets += [act.title for act in game.storyline.acts[len(view.acts) :]]
        for each in game.storyline.all_scenes():
            secrets += [each.title, each.lines[0].text] if each.title not in reached else []
            secrets += [o.debrief for o in each.options if o.debrief]
            if each.decision and each.decision.id not in answered:
                secrets += [o.feedback for o in each.options]
        assert not [secret for secret in secrets if secret in shown]
        assert view.screen.kind == "feedback" or '"grade"' not in shown
    assert view.screen.kind == "debrief"
