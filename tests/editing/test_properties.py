import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.editing import Editor
from support.playing import wander
from support.samples import sample

from medgame.checks import check_playable
from medgame.checks.fairness import check_fairness
from medgame.editing import difference
from medgame.editing.merging import Clashes, merge
from medgame.editing.words import by_word
from medgame.story.game import Game

BASE = sample()
seeds = st.integers(0, 10**6)


def assert_sound(game):
    assert Game.model_validate_json(game.model_dump_json()) == game
    errors = check_playable(game.case, game.chart, game.storyline)
    assert not [error for error in errors if error.code.startswith(("unknown-", "repeated-"))]
    assert not [f for f in check_fairness(game.chart, game.storyline) if "recalls" in f.message]
    return errors


def traced(editor, game):
    content = game.model_dump_json()
    return {word for word in editor.words if word in content}


@given(seeds, st.integers(1, 10))
def test_any_edits_leave_a_game_that_loads_and_plays_or_has_an_error(seed, times):
    game = Editor(seed).edit(BASE, times)
    if not assert_sound(game):
        *_, (_, view) = wander(game, seed)
        assert view.screen.kind == "debrief"


@settings(max_examples=30)
@given(seeds, st.integers(1, 6))
def test_a_difference_shows_every_new_word_and_is_empty_only_for_the_same_game(seed, times):
    editor = Editor(seed)
    game = editor.edit(BASE, times)
    changes = difference(BASE, game)
    assert bool(changes) == (game != BASE)
    assert not [word for word in traced(editor, game) if word not in repr(changes)]


@settings(max_examples=15)
@given(seeds, st.integers(1, 5))
def test_an_edit_merged_with_none_or_with_itself_is_that_edit(seed, times):
    game = Editor(seed).edit(BASE, times)
    for mine, theirs in [(game, BASE), (BASE, game), (game, game)]:
        assert not difference(game, merge(BASE, mine, theirs, {}).game)


@pytest.mark.parametrize("winner", ["mine", "theirs"])
@settings(max_examples=30)
@given(seeds, st.integers(1, 5))
def test_a_merge_loses_no_word_without_showing_it(winner, seed, times):
    editors = {"mine": Editor(seed, "mine"), "theirs": Editor(seed, "theirs")}
    games = {side: editor.edit(BASE, times) for side, editor in editors.items()}
    clashes, merged = [], None
    while merged is None:  # Keeping a part that the other removed can bring up a clash inside it.
        try:
            merged = merge(BASE, *games.values(), {clash.id: winner for clash in clashes})
        except Clashes as clashing:
            answered, clashes = clashes, clashing.clashes
        assert merged or clashes != answered
    assert_sound(merged.game)
    for side, editor in editors.items():
        shown = repr([merged.notes, [] if side == winner else [getattr(clash, side) for clash in clashes]])
        lost = traced(editor, games[side]) - traced(editor, merged.game)
        assert not [word for word in lost if word not in shown]


@given(st.text("ab 1.,\n", max_size=30), st.text("ab 1.,\n", max_size=30))
def test_the_pieces_of_a_difference_spell_both_texts(before, after):
    pieces = by_word(before, after)
    assert "".join(piece.text for piece in pieces if piece.kind != "added") == before
    assert "".join(piece.text for piece in pieces if piece.kind != "removed") == after
