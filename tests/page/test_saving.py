"""Saving on the page: tabs, Undo, failed saves, damage, and the cost of a tap."""

import json
from dataclasses import replace

import pytest

from ginlens.page import exchange
from ginlens.page.state import State, codec, library
from ginlens.page.state.match import Match
from ginlens.page.state.parts import Kept, digest
from ginlens.page.state.records import MemoryStorage
from solver.game.record import Game
from solver.game.rules import Rules
from tests.page.test_migrations import VERSION_1, kept_scores
from tests.page.visit import HAND, TEN, Visit, apply, upload
from tests.solver.games import EXAMPLE

HOUSE_RULES = Rules.preset("classic", gin_bonus=30)


def scored(visit, points, winner=0):
    return visit.do("points", {"winner": str(winner), "points": str(points)})


def prepared(change):
    """A visit to a storage that `change(state)` has filled."""
    state = State()
    change(state)
    state.flush()
    visit = Visit()
    apply(state.shared.changes, visit.shared)
    return visit


def at_a_table(rules=HOUSE_RULES, names=("Ann", "Bo")):
    return prepared(lambda state: (state.use_rules(rules), state.use_players(names)))


def with_games(count):
    game = Game.parse(EXAMPLE)
    games = (Kept(game, "table", f"id{n}", f"{2000 + n // 10}-01-01") for n in range(count))
    texts = [library.texts_of(digest(codec.encoded(kept)), kept) for kept in games]
    return prepared(lambda state: state.kept.write({k: v for t in texts for k, v in t.items()}))


def restart():
    """Forget all that the process has cached."""
    codec.cached_game.cache_clear()
    library.cached_summaries.cache_clear()


def with_a_bit_of_everything():
    return scored(Visit(older={"ginlens": VERSION_1}).do("show").do("new-game"), 40).type(HAND)


def test_looking_saves_nothing():
    visit = Visit()
    for view in ("hand", "score", "games"):
        visit.do("view", view)
    assert visit.shared == {}


def test_a_second_tab_does_not_undo_the_first():
    first = Visit().do("show")
    scored(Visit(first.shared), 12)
    assert scored(first, 5).game.scores == (17, 0)
    changed = first.do("speak", True).response["changes"]["shared"]
    assert changed.keys() == {"ginlens.settings", "ginlens.revision"}


def test_a_tap_on_a_game_that_another_tab_has_changed_is_refused_and_shows_the_change():
    first = Visit().do("view", "score")
    first.fields["seen"] = first.response["seen"]
    scored(Visit(first.shared), 12)
    assert not first.do("speak", True).error
    assert "Another tab" in scored(first, 5).error
    assert (first.game.scores, "12" in first.text) == ((12, 0), True)


def test_a_game_that_is_left_is_kept_and_can_be_carried_on():
    visit = scored(scored(Visit(), 40).do("new-game"), 7).do("view", "games")
    assert visit.tap("Carry on").game.scores == (40, 0)
    assert kept_scores(visit) == [(7, 0)]


def test_two_games_with_the_same_record_are_two_games():
    visit = scored(scored(Visit(), 100).do("new-game"), 100).do("new-game")
    assert kept_scores(visit) == [(100, 0), (100, 0)]


def test_a_finished_game_is_kept_when_the_next_hand_is_shown():
    visit = scored(Visit(), 100).type(HAND)
    assert (visit.game.scores, kept_scores(visit)) == ((0, 0), [(100, 0)])


def test_opening_a_finished_game_neither_redates_nor_doubles_it():
    game = Game.parse("deal\nSouth scores 100")
    visit = prepared(lambda state: state.kept.add(Kept(game, "table", "x", "2020-02-02")))
    visit.do("view", "games").tap("Open").do("new-game")
    assert [(s.identity, s.played) for s in visit.state.summaries()] == [("x", "2020-02-02")]


@pytest.mark.parametrize("begin", [lambda v: v.do("new-game"), lambda v: v.type(TEN)])
def test_the_tables_rules_and_names_outlast_an_earlier_game(begin):
    visit = at_a_table().do("import", upload("old.gin", b"rules straight\ndeal\nSouth scores 100"))
    assert visit.tap("Open").game.rules.name == "straight"
    game = begin(visit).game
    assert (game.rules, game.players, kept_scores(visit)) == (
        HOUSE_RULES,
        ("Ann", "Bo"),
        [(100, 0)],
    )


def test_house_rules_that_a_preset_replaced_can_be_chosen_again():
    visit = at_a_table().do("rules", "standard").do("view", "games")
    assert "Gin bonus: 30." in visit.text
    assert visit.tap("Use these rules").game.rules == visit.state.table.rules == HOUSE_RULES


def test_undo_and_redo_walk_through_scores_new_games_and_deletions():
    visit, seen = Visit().do("view", "score"), []
    steps = [
        lambda: scored(visit, 10),
        lambda: visit.do("rules", "classic"),
        lambda: visit.do("new-game"),
        lambda: visit.do("view", "games").tap("Delete"),
    ]

    def now():
        return visit.game, visit.state.table, kept_scores(visit)

    for step in steps:
        seen.append(now())
        step()
    for before in reversed(seen[:]):
        seen.append(now())
        visit.do("undo")
        assert now() == before
    assert visit.response["history"]["undo"] is None
    for after in reversed(seen[len(steps) :]):
        visit.do("redo")
        assert now() == after


def test_undo_never_takes_back_what_another_tab_has_done():
    first = scored(Visit(), 10)
    scored(Visit(first.shared), 5)
    assert first.do("show").response["history"]["undo"] is None
    assert first.do("undo").game.scores == (15, 0)


def test_a_failed_save_stays_on_screen_with_its_changes_until_it_has_succeeded():
    visit = scored(Visit(), 11).do("view", "score")
    saved, visit.fields["save_error"] = dict(visit.shared), "There is no room."
    scored(scored(visit, 22), 47, winner=1)
    for view in ("hand", "games", "score"):
        assert "Not saved. There is no room." in visit.do("view", view).text
    assert (visit.shared, visit.response["is_unsaved"]) == (saved, True)
    rescued = Visit().do("import", upload("all.json", visit.do("export").download))
    assert rescued.game.scores == (33, 47)
    visit.fields.clear()
    assert "Not saved" not in visit.do("show").text
    assert Visit(visit.shared).game.scores == (33, 47)
    assert visit.do("undo").game.scores == (33, 0)


def test_unsaved_moves_and_another_tabs_are_both_kept():
    first = scored(Visit(), 11)
    first.fields["save_error"] = "There is no room."
    scored(first, 22).fields.clear()
    scored(Visit(first.shared), 5)
    assert (first.do("show").game.scores, kept_scores(first)) == ((16, 0), [(33, 0)])


def test_an_import_that_cannot_be_saved_is_refused():
    visit = Visit(save_error="There is no room.").do("import", upload("a.gin", EXAMPLE.encode()))
    assert "nothing has changed. There is no room." in visit.error
    assert not visit.response["is_unsaved"]


def test_a_game_of_over_200000_characters_opens_again_and_can_be_imported():
    dealt = Game.new(["A" * 40, "B" * 40]).deal(1).play("void")
    game = replace(dealt, deals=dealt.deals * 650)
    assert len(str(game)) > 200_000
    visit = Visit({"ginlens.match": codec.encoded(Match(game))})
    restart()
    assert (visit.do("download-game", "table").notice, visit.game) == ("", game)
    assert not Visit().do("import", upload("long.gin", visit.download)).error


@pytest.mark.parametrize(
    ("damage", "scores"),
    [
        (lambda text: text[:-1] + ',"colour":"blue"}', (40, 0)),
        (lambda text: text.replace('"draft":null', '"draft":7'), (40, 0)),
        (lambda text: text.replace("holds 3S", "holds 3X"), (40, 0)),
        (lambda text: text[:50], (0, 0)),
        (lambda _: "[" * 100_000, (0, 0)),
    ],
)
def test_only_what_is_damaged_is_set_aside(damage, scores):
    visit = with_a_bit_of_everything()
    spared = ("ginlens.match", "ginlens.revision")
    others = {key: text for key, text in visit.shared.items() if key not in spared}
    damaged = visit.shared["ginlens.match"] = damage(visit.shared["ginlens.match"])
    assert "could not be read" in visit.do("show").notice
    assert visit.game.scores == scores
    assert others.items() <= visit.shared.items()
    assert damaged in visit.shared.values()
    assert not visit.do("show").notice


def test_a_damaged_summary_is_worked_out_again():
    visit = scored(Visit(), 40).do("new-game")
    [key] = [key for key in visit.shared if key.startswith(library.SUMMARY)]
    visit.shared[key] = "{"
    restart()
    assert "You 40, Opponent 0" in visit.do("view", "games").text


@pytest.mark.parametrize("key", ["ginlens", "ginlens.match"])
@pytest.mark.parametrize("place", ["shared", "older"])
def test_what_a_newer_version_saved_is_never_overwritten(key, place):
    newer = '{"version": 99, "game": 1}'
    visit = scored(scored(Visit(**{place: {key: newer}}), 5), 6).do("view", "score")
    assert (getattr(visit, place)[key], visit.game.scores) == (newer, (11, 0))
    assert ("A newer ginlens saved" in visit.text) == ((key, place) != ("ginlens", "shared"))


def test_erasing_asks_first_and_leaves_nothing():
    visit = with_a_bit_of_everything().do("view", "games").tap("Erase everything…")
    assert "Erase 3 games" in visit.text
    assert visit.tap("Erase everything").shared == {}
    assert list(visit.own) == ["ginlens.screen"]


def test_a_view_that_fails_still_lets_everything_be_exported(monkeypatch):
    visit = with_a_bit_of_everything()
    before, game = dict(visit.shared), visit.game
    with monkeypatch.context() as patch:
        patch.setattr(exchange, "render", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in visit.do("show", may_fault=True).error
        [export] = [button for button in visit.buttons if button[0] == "Export everything"]
        visit.do(*export[1:], may_fault=True)
    assert visit.shared == before
    assert Visit().do("import", upload("all.json", visit.download)).game == game


def test_a_backup_is_offered_once_for_each_finished_game_and_only_where_it_is_needed():
    assert "Keep a copy?" not in scored(Visit(), 100).text
    visit = Visit(device={"may_be_cleared": True})
    assert "Keep a copy?" not in scored(visit, 60).text
    assert "Keep a copy?" in scored(visit, 60).text
    assert "Keep a copy?" not in visit.tap("Not now").text
    assert "Keep a copy?" in scored(visit.do("new-game"), 100).text


def test_the_list_is_paged_and_searched():
    visit = with_games(45).do("view", "games")
    assert "1 to 20 of 45" in visit.text
    assert visit.tap("Older", "Older").html.count("<li>") == 5
    assert visit.do("find-games", "north 2003").html.count("<li>") == 10


class Counting(MemoryStorage):
    characters = 0

    def get(self, key):
        self.characters += len(super().get(key) or "")
        return super().get(key)

    def under(self, prefix):
        self.characters += len(json.dumps(super().under(prefix)))
        return super().under(prefix)


@pytest.mark.parametrize("view", ["games", "score", "hand"])
def test_a_tap_reads_and_parses_no_more_with_many_games_than_with_few(view, monkeypatch):
    def cost(count):
        visit = scored(with_games(count), 5).do("view", view)
        storage = Counting(visit.shared)
        with monkeypatch.context() as patch:
            patch.setattr(Game, "parse", None)
            response = exchange.respond({"id": "1", "own": visit.own}, storage)
        assert "error" not in response
        return storage.characters

    assert cost(30) == cost(300)


def test_a_total_over_finished_games_is_worked_out_only_when_they_change():
    calls = []

    def count(games):
        calls.append(len(games))

    visit = scored(Visit(), 100).do("new-game")
    for points in (10, 20, 90):
        scored(visit, points).state.from_finished_games(count)
    scored(visit.do("new-game"), 5).do("view", "games").tap("Delete")
    visit.state.from_finished_games(count)
    assert calls == [1, 2, 1]


def test_a_move_does_not_parse_the_game_again(monkeypatch):
    visit = scored(Visit(), 1)
    monkeypatch.setattr(Game, "parse", None)
    assert scored(scored(visit, 2), 3).game.scores == (6, 0)
