"""Nothing that was saved is ever lost."""

import json
from pathlib import Path

import pytest

from solver.cards.card import codes
from tests.page.visit import HAND, TEN, Visit, upload

VERSION_1 = Path(__file__).with_name("state-version-1.json").read_text()
EXPORT_1 = Path(__file__).with_name("export-version-1.json")


def scored(visit, points):
    return visit.do("points", {"winner": "0", "points": str(points)})


def old(**changes):
    return json.dumps(json.loads(VERSION_1) | changes)


def with_a_bit_of_everything():
    return scored(Visit({"ginlens": VERSION_1}).do("show").do("new-game"), 40).type(HAND)


def test_a_second_tab_does_not_undo_the_first():
    first = Visit().do("show")
    scored(Visit(first.shared), 12)
    assert scored(first, 5).game.scores == (17, 0)
    assert list(first.do("speak", True).response["changes"]["shared"]) == ["ginlens.settings"]


def test_a_version_1_state_opens_whole():
    visit, saved = Visit({"ginlens": VERSION_1}).do("show"), json.loads(VERSION_1)
    assert not visit.notice
    state, known = visit.state, visit.game.to_dict()
    assert (state.match.game.rules.name, known["players"]) == ("classic", ["North", "South"])
    assert state.match.game.sheet.results == ((1, 12), (None, 0), None)
    assert known["hand"] == saved["hand"]["cards"]
    assert (known["pile"], known["opponent_holds"], known["stock"]) == (["KD", "6S"], ["2H"], 19)
    assert "North discarded K♦" in visit.tap("These 10 cards are right").text
    assert "I took 6♠" in visit.text
    assert codes(state.match.shown[0].cards) == saved["scoring"]["hands"][0]["cards"]
    assert (state.learning.progress, state.learning.lesson) == ({"turn": 3}, "values")
    practice, deck = state.practice.game.to_dict(), saved["practice"]["deck"]
    assert (practice["hand"], practice["pile"]) == (deck[:10] + deck[21:22], deck[20:21])
    assert (state.practice.level, state.practice.game.rules.name) == ("steady", "classic")
    assert VERSION_1 in visit.shared.values()
    assert "ginlens" not in visit.shared
    for view in ("live", "score", "learn", "practice", "games"):
        assert not visit.do("view", view).error


def test_version_1_keeps_a_taken_card_the_first_upcard_and_a_finished_sheet():
    facts = {
        "taken": "KD",
        "discards": ["2D", "AC"],
        "turns": [["3S", "AC"], ["KD", None]],
        "stock": 9,
    }
    scoring = {"names": ["Sam", "Sam"], "results": [[0, 120], [1, 160]]}
    text = old(
        hand={"cards": HAND.split()},
        facts=facts,
        rules="oklahoma",
        first_upcard="7S",
        scoring=scoring,
    )
    visit = Visit({"ginlens": text}).do("show")
    seen = visit.game.situation()
    assert not visit.notice
    assert (str(seen.taken), codes(seen.discards), seen.stock) == ("KD", ["2D", "AC"], 9)
    assert (seen.rules.highest_knock, seen.rules.multiplier) == (7, 2)
    assert [kept.game.scores for kept in visit.state.kept.values()] == [(120, 160)]


def test_version_1_of_a_tab_and_of_the_browser_are_both_kept():
    visit = Visit(
        {"ginlens": old(scoring={"results": [[0, 33]]}, learning={"progress": {"melds": 2}})}
    )
    visit.own["ginlens"] = VERSION_1
    state = visit.do("show").state
    assert state.learning.progress == {"melds": 2, "turn": 3}
    assert [state.match.game.scores, *(k.game.scores for k in state.kept.values())] == [
        (0, 12),
        (33, 0),
    ]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"colour": "blue"}, "keys that ginlens does not know"),
        (
            {"practice": {"level": "steady", "deck": ["AS", "ZZ"], "results": [[0, 9]]}},
            "practice hand",
        ),
        ({"rules": "none"}, "rules"),
        ({"hand": 7}, "hand in play"),
    ],
)
def test_damage_to_version_1_spares_the_rest_and_its_bytes_are_kept(changes, named):
    visit = Visit({"ginlens": old(**changes)}).do("show")
    assert f"the {named}." in visit.notice
    assert (visit.game.scores, visit.state.learning.progress) == ((0, 12), {"turn": 3})
    assert old(**changes) in visit.shared.values()
    assert not visit.do("view", "practice").error


@pytest.mark.parametrize(
    ("damage", "scores"),
    [
        (lambda text: text[:-1] + ',"colour":"blue"}', (40, 0)),
        (lambda text: text.replace('"knocker":null', '"knocker":[]'), (40, 0)),
        (lambda text: text.replace("holds 3S", "holds 3X"), (40, 0)),
        (lambda text: text[:50], (0, 0)),
        (lambda _: "[" * 100_000, (0, 0)),
    ],
)
def test_only_what_is_damaged_is_set_aside(damage, scores):
    visit = with_a_bit_of_everything()
    others = {key: text for key, text in visit.shared.items() if key != "ginlens.match"}
    damaged = visit.shared["ginlens.match"] = damage(visit.shared["ginlens.match"])
    assert "could not be read" in visit.do("show").notice
    assert visit.game.scores == scores
    assert others.items() <= visit.shared.items()
    assert damaged in visit.shared.values()
    assert not visit.do("show").notice


@pytest.mark.parametrize("key", ["ginlens", "ginlens.match", "ginlens.kept.abc"])
def test_what_a_newer_version_saved_is_never_overwritten(key):
    newer = '{"version": 99, "game": 1}'
    visit = scored(scored(Visit({key: newer}), 5), 6)
    assert (visit.shared[key], visit.game.scores) == (newer, (11, 0))
    assert "A newer ginlens saved" in visit.text


def test_a_game_that_is_left_is_kept_and_can_be_carried_on():
    visit = scored(scored(Visit(), 40).do("new-game"), 7).do("view", "games")
    assert visit.tap("Carry on").game.scores == (40, 0)
    assert [kept.game.scores for kept in visit.state.kept.values()] == [(7, 0)]


def test_a_finished_game_is_kept_when_the_next_hand_is_shown():
    visit = scored(Visit(), 100).type(HAND)
    assert [visit.game.scores, *(k.game.scores for k in visit.state.kept.values())] == [
        (0, 0),
        (100, 0),
    ]


def test_an_export_brings_everything_to_another_browser_and_spares_what_is_there():
    home = with_a_bit_of_everything()
    away = scored(Visit(), 3).do("import", upload("all.json", home.do("export").download))
    assert (away.state.match, away.state.practice) == (home.state.match, home.state.practice)
    assert away.state.learning.progress == {"turn": 3}
    assert sorted(kept.game.scores for kept in away.state.kept.values()) == [(0, 12), (3, 0)]
    assert (
        scored(away, 1).do("import", upload("all.json", home.download)).state.kept.keys()
        >= home.state.kept.keys()
    )


def test_an_export_of_version_1_opens_whole():
    visit = Visit().do("import", upload("all.json", EXPORT_1.read_bytes()))
    state = visit.state
    assert "could not be read" not in visit.notice
    assert (state.match.game.scores, state.match.game.to_dict()["hand"]) == ((40, 0), HAND.split())
    assert (state.learning.progress, state.practice.level) == ({"turn": 3}, "steady")
    assert [kept.game.scores for kept in state.kept.values()] == [(0, 12)]


def test_a_game_goes_out_and_comes_in_as_a_gin_file():
    home = with_a_bit_of_everything().do("download-game", "table")
    away = Visit().do("import", upload("game.gin", home.download))
    assert [kept.game for kept in away.state.kept.values()] == [home.game]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"ginlens": "export", "version": 1, "sav', "cut short"),
        (b'{"ginlens": "export", "version": 2, "saved": {}}', "newer ginlens"),
        (b"deal\nSouth discards AS", "Line 2"),
        (b"\xff\xd8\xff\xe0 a picture", "not a move"),
    ],
)
def test_a_bad_import_says_why_and_changes_nothing(content, cause):
    visit = scored(Visit(), 3)
    before = dict(visit.shared)
    assert cause in visit.do("import", upload("<b>.gin", content)).error
    assert visit.shared == before


def test_a_game_that_the_second_player_noted_is_carried_on_from_their_seat():
    text = f"ginlens 1\nplayers Ann, Bo\nscore 5 9\ndeal\nBo holds {TEN}\nAnn draws, discards 8C"
    visit = Visit().do("view", "games").do("import", upload("bo.gin", text.encode()))
    game = visit.tap("Carry on").game
    assert (game.players, game.scores, game.turn) == (("Bo", "Ann"), (9, 5), "Bo")
    assert "I took 8♣" in visit.text
