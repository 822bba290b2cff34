import pytest
from support.playing import option, scene
from support.samples import sample

from medgame import check_game
from medgame.editing import Names, difference
from medgame.editing.diagnosis import correct_diagnosis, old_mentions, put_texts
from medgame.editing.facts import new_fact, put_fact, remove_fact
from medgame.editing.merging import Clashes, merge
from medgame.editing.rechecking import mended_and_new
from medgame.editing.story import put_acts, put_scene
from medgame.editing.words import by_word
from medgame.errors import GameError
from medgame.story.chart import Diagnosis
from medgame.story.finding import warning

GAME = sample()


def test_removing_an_option_removes_the_line_that_recalls_it_and_frees_its_opposite():
    orders = scene(sample(), "s3")
    del orders.options[3]
    edit = put_scene(GAME, orders)
    lines = scene(edit.game, "s4").lines
    assert [(line.text, line.conditional) for line in lines] == [
        ("You chose your tests safely.", False),
        ("Now commit. What is it?", False),
    ]
    assert "“I am glad that we kept him off that treadmill.” was removed" in edit.notes[0]
    assert "is now said to every learner" in edit.notes[1]


def test_moving_a_scene_before_its_evidence_is_flagged_not_hidden():
    acts = sample().storyline.acts
    acts[1].scenes.reverse()
    edit = put_acts(GAME, acts)
    assert len(edit.notes) == 2
    messages = [Names(edit.game).plain(f.message) for f in check_game(edit.game) if f.code == "hindsight"]
    assert messages[0] == (
        'It needs a fact ("ECG: ST elevation in V1 to V4"), which no earlier line tells on every path.'
    )


def test_a_game_keeps_one_scene():
    with pytest.raises(GameError, match="at least one scene"):
        put_acts(GAME, [])


def test_a_stored_doubt_follows_its_line_and_goes_with_its_scene():
    game = sample()
    game.findings = [warning("doubt", "scenes/s1/lines/0", "One"), warning("doubt", "scenes/s5", "Two")]
    acts = sample().storyline.acts[:2]
    acts[0].scenes[0].lines.reverse()
    assert [(f.path, f.message) for f in put_acts(game, acts).game.findings] == [("scenes/s1/lines/1", "One")]


def test_removing_a_fact_names_each_place_that_used_it():
    edit = remove_fact(GAME, "f10")
    assert '"f10"' not in edit.game.model_dump_json()
    assert len(edit.notes) == 3
    assert "It still says: “Troponin T is 310 ng/L.”" in edit.notes[0]
    assert [finding.code for finding in check_game(edit.game)] == ["unsourced-number"]


def test_measurements_follow_a_new_passage_but_a_teachers_flag_survives_rewording():
    first, later = (GAME.chart.facts_by_id()[name] for name in ("f10", "f13"))
    moved = first.model_copy(update={"text": later.text, "start": later.start, "end": later.end})
    values = put_fact(GAME, moved).game.chart.facts_by_id()["f10"].measurements
    assert [measurement.value for measurement in values] == ["4,200"]
    reworded = put_fact(GAME, first.model_copy(update={"text": "Troponin T was 310 ng/L"})).game
    assert reworded.chart.facts_by_id()["f10"].measurements == first.measurements


def test_a_new_fact_is_measured_and_told():
    game = remove_fact(GAME, "f13").game
    fact = new_fact(game, 633, 672).model_copy(update={"kind": "laboratory"})
    after = put_fact(game, fact, "s5").game
    assert after.chart.facts[-2].measurements[0].value == "4,200"
    assert scene(after, "s5").lines[-1].facts == [fact.id]


def test_a_wrong_option_that_proves_right_becomes_the_answer():
    corrected = GAME.chart.diagnosis.model_copy(update={"name": "Pulmonary embolism"})
    game = correct_diagnosis(GAME, corrected, [], same=False).game
    assert game.chart.diagnosis.aliases == []
    assert (option(game, "o41").grade, option(game, "o43").grade) == ("poor", "best")
    assert [finding.code for finding in check_game(game)] == ["changed-diagnosis"]


def test_another_name_for_the_same_condition_changes_no_answer():
    game = correct_diagnosis(GAME, Diagnosis(name="Acute coronary occlusion"), [], same=True).game
    assert game.storyline == GAME.storyline
    assert not check_game(game)


def test_texts_that_name_the_old_diagnosis_are_found_and_mended():
    game = correct_diagnosis(GAME, Diagnosis(name="Takotsubo syndrome"), [], same=False).game
    assert option(game, "o41").text == "Takotsubo syndrome"
    found = old_mentions(game, GAME.chart.diagnosis.names)
    assert [m.path for m in found] == ["facts/f11", "scenes/s2/options/o21", "scenes/s4/outcome/0"]
    mended = put_texts(game, {mention.id: mention.replaced for mention in found}).game
    assert option(mended, "o21").text == "Takotsubo syndrome"
    assert [m.path for m in old_mentions(mended, GAME.chart.diagnosis.names)] == ["facts/f11"]


def test_an_old_name_is_swapped_in_either_spelling_but_never_in_a_wrong_answer():
    game = sample()
    game.storyline.debrief.summary = "It was oesophageal rupture."
    swaps = {mention.path: mention.replaced for mention in old_mentions(game, ["Esophageal rupture"])}
    assert swaps == {
        "scenes/s4/options/o44": "Oesophageal rupture",
        "storyline/debrief": "It was myocardial infarction.",
    }


def test_a_longer_new_name_is_not_taken_for_the_old_one_inside_it():
    game = correct_diagnosis(GAME, Diagnosis(name="ST-elevation myocardial infarction"), [], same=False).game
    assert [m.path for m in old_mentions(game, ["Myocardial infarction"])] == ["scenes/s2/options/o21"]


def test_a_difference_tells_a_move_from_a_change():
    game = sample()
    game.storyline.acts[0].scenes.append(game.storyline.acts[2].scenes.pop())
    first = scene(game, "s1")
    first.outcome.append(first.lines.pop(0))
    option(game, "o13").grade = "best"
    assert [(change.kind, change.place) for change in difference(GAME, game)] == [
        ("changed", "Scene 1 “At the door”, option “Smoking”"),
        ("moved", "Scene 1 “At the door”, outcome line 4"),
        ("moved", "Scene 3 “Going home”"),
    ]


def test_a_number_changes_as_a_whole():
    assert [tuple(piece) for piece in by_word("K 2.5 mmol/L", "K 2.8 mmol/L")][1:3] == [
        ("removed", "2.5"),
        ("added", "2.8"),
    ]


def test_a_fault_that_only_moved_is_neither_mended_nor_new():
    before, after = sample(), sample()
    for game, text in ((before, "He is 56."), (after, "He is 56 now.")):
        scene(game, "s1").lines[0].text = text
    scene(after, "s1").lines.reverse()
    assert check_game(before)
    assert mended_and_new(before, check_game(before), after, check_game(after)) == ([], [])


def clashes_of(mine, theirs, choices=None):
    with pytest.raises(Clashes) as raised:
        merge(GAME, mine, theirs, choices or {})
    return raised.value.clashes


def test_an_edit_follows_a_line_that_the_other_moved():
    mine, theirs = sample(), sample()
    scene(mine, "s1").lines[0].text = "A new arrival for you."
    scene(theirs, "s1").lines.reverse()
    assert scene(merge(GAME, mine, theirs, {}).game, "s1").lines[1].text == "A new arrival for you."


def test_a_new_grade_is_never_joined_silently_to_new_words():
    mine, theirs = sample(), sample()
    option(mine, "o35").grade = "acceptable"
    option(theirs, "o35").text = "Exploratory laparotomy"
    [clash] = clashes_of(mine, theirs)
    assert option(merge(GAME, mine, theirs, {clash.id: "mine"}).game, "o35") == option(mine, "o35")
    option(theirs, "o35").text = "Colonoscopy"
    assert clashes_of(mine, theirs, {clash.id: "mine"}), "a choice must not cover a change made since"


def test_an_edit_to_a_scene_that_the_other_removed_can_bring_it_back():
    mine, theirs = sample(), sample()
    scene(mine, "s2").lines[0].text = "What are you thinking?"
    del theirs.storyline.acts[0].scenes[1]
    [clash] = clashes_of(mine, theirs)
    assert (clash.mine[0].kind, clash.theirs[0].kind) == ("changed", "removed")
    assert merge(GAME, mine, theirs, {clash.id: "mine"}).game == mine
    assert merge(GAME, mine, theirs, {clash.id: "theirs"}).game == theirs


def test_no_finding_is_shown_with_an_id_or_a_command():
    game = sample()
    option(game, "o11").facts.append("f13")
    scene(game, "x1").lines[0].facts = ["f13", "f14"]
    scene(game, "s1").lines[0].if_chosen = ["o41"]
    game.findings = [
        warning("doubt", "diagnosis", 'Unsure. If that is wrong, make it again with --diagnosis "X".')
    ]
    messages = [Names(game).plain(finding.message) for finding in check_game(game)]
    assert len(messages) == 4
    assert not [word for word in ("f13", "f14", "o41", "--") if word in " ".join(messages)]
