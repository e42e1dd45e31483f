"""A game's decisions are found, and graded on what the player knew."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginlens import Game, analyse
from ginlens.cli import main
from ginlens.learn.moments import moments_in
from tests.solver.games import EXAMPLE, half_watched, played

NEARLY_GIN = """ginlens 1
rules standard
deal
South holds 3S 4S 5S 9C 9D 9H JH QH KH 7C
upcard 6S
"""


def test_each_choice_of_a_player_whose_cards_are_known_is_listed():
    found = analyse(Game.parse(EXAMPLE), effort="quick")
    assert [(d.deal, d.turn, d.player, d.kind, d.played) for d in found] == [
        (1, 1, "South", "first_upcard", "passes"),
        (1, 2, "South", "draw", "takes KH"),
        (1, 2, "South", "discard", "discards KD"),
        (1, 3, "South", "draw", "draws"),
        (1, 3, "South", "knock", "knocks with 7C"),
    ]


@pytest.mark.parametrize(
    ("moves", "best"),
    [
        ("South passes", "takes 6S"),
        ("South takes 6S, discards 7C", "knocks with 7C"),
        ("South takes 6S, discards 4S", "knocks with 7C"),
    ],
)
def test_passing_up_gin_is_a_blunder_with_a_reason(moves, best):
    last = analyse(Game.parse(NEARLY_GIN + moves), effort="quick")[-1]
    assert (last.grade, last.best) == ("blunder", best)
    assert last.cost > 1
    assert last.why


def test_a_move_that_is_forced_or_unseen_is_not_judged():
    game = Game.parse(NEARLY_GIN + "South passes\nNorth passes\nSouth draws KC, discards")
    assert [moment.played for moment in moments_in(game)] == ["passes"]


def test_an_upcard_that_is_first_named_when_it_is_taken_was_still_a_choice():
    game = Game.parse(NEARLY_GIN.replace("upcard 6S", "South takes 6S"))
    assert [d.grade for d in analyse(game, effort="quick")] == ["best"]


@settings(max_examples=5)
@given(st.integers(0, 10**6))
def test_hidden_cards_and_later_moves_change_no_verdict(seed):
    game = played(seed, 14)
    name = game.players[0]
    whole = analyse(game, player=name, effort="quick")
    earlier = analyse(game.undo().undo().undo().seen_by(name), effort="quick")
    assert earlier
    assert earlier == whole[: len(earlier)]


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([played, half_watched]))
def test_the_better_move_was_legal(seed, recorded):
    game = recorded(seed)
    game = replace(game, deals=tuple(deal.up_to(14) for deal in game.deals[:1]))
    for moment, decision in zip(moments_in(game), analyse(game, effort="quick"), strict=True):
        assert {decision.played, decision.best} <= set(moment.before.legal_moves())
        assert decision.cost >= 0
        assert (decision.played != decision.best) or decision.grade == "best"


def test_the_command_gives_the_same_as_the_function(tmp_path, capsys):
    (file := tmp_path / "game.gin").write_text(EXAMPLE)
    steps = []
    expected = analyse(Game.parse(EXAMPLE), effort="quick", progress=lambda *s: steps.append(s))
    assert steps == [(done, 5) for done in range(1, 6)]
    assert main(["analyse", str(file), "--effort", "quick", "--json"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert list(map(json.loads, lines)) == [decision.to_dict() for decision in expected]
    main(["analyse", str(file), "--effort", "quick"])
    assert "South: 5 decisions" in capsys.readouterr().out
