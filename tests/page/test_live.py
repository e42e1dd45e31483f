"""The live view, with made-up readings in place of a camera."""

import pytest

from ginlens.page.views.live.tracker import answer_to
from solver.cards.card import parse_cards
from solver.game.record import Game
from tests.page.visit import Visit
from tests.readings import RATE, reading
from vision.live.scene import SteadyScene

TEN = "AS 2S 3S 4C 5C 7C 8H 9H JD KD"
NEW = "AC AD 2H 3D 4H 6S 8S 10C QS KH"
KEPT = TEN.replace("KD", "2D")


class Live(Visit):
    """Does what live.js does: it sends on what the tracker reports."""

    def __init__(self, rules="basic"):
        super().__init__()
        self.undone = []
        self.do("rules", rules).do("view", "live").reconnect()

    def reconnect(self):
        self.scene, self.frames = SteadyScene(), 0
        return self

    def show(self, hand, pile=None, seconds=1.6, **how):
        for _ in range(round(seconds * RATE)):
            self.frames += 1
            self.answer = answer_to(self.scene, reading(hand, pile, **how), self.frames / RATE)
            if self.answer["steady"]:
                self.undone.append(self.shared.get("ginlens.match"))
                assert not self.do("steady", self.answer["steady"]).error
        return self

    def freeze(self):
        return self.do("freeze", self.answer["so_far"])

    def undo(self):
        self.shared["ginlens.match"] = self.undone.pop()
        return self.do("show")

    def correct(self, wrong, right):
        return self.do("edit", f"change {wrong} {right}")

    @property
    def hand(self):
        assert self.state.match.draft is None
        return set(self.game.deals[-1].table.hands[0])

    @property
    def plays(self):
        lines = str(Game(deals=self.game.deals[-1:])).splitlines()
        return [
            line for line in lines if line.startswith(("South", "North")) and "holds" not in line
        ]


def cards(text):
    return set(parse_cards(text))


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_correction_is_no_turn_and_outlasts_a_new_connection(pile):
    live = Live().show(TEN, pile).correct("7C", "7S").reconnect()
    live.own.clear()
    live.do("view", "live").show(TEN, pile)
    assert (live.hand, live.plays) == (cards(TEN.replace("7C", "7S")), [])
    assert live.response["live"]["names"] == {"7C": "7S"}
    drawn = ["South draws 2D" if pile else "South gets 2D"]
    assert live.show(f"{TEN} 2D", pile).plays == drawn
    assert live.show(f"{TEN.replace('7C', '7S')} 2D", pile).plays == drawn


@pytest.mark.parametrize("how", [{"hand": f"{TEN} 7S"}, {"hand": TEN, "twice": "7C"}])
def test_a_correction_does_not_hide_the_real_card(how):
    live = Live().show(TEN, "QC").correct("7C", "7S").show(pile="QC", **how)
    assert (live.hand, live.plays) == (cards(f"{TEN} 7S"), ["South draws 7C"])


def test_a_misread_card_is_discarded_by_its_true_name_and_then_forgotten():
    rest = f"{TEN} 2D".replace("7C ", "")
    live = Live().show(TEN, "QC").correct("7C", "7S").show(f"{TEN} 2D", "QC").show(rest, "7C")
    live.show(rest, "5H").show(f"{rest} 7C", "5H")
    assert live.plays == [
        "South draws 2D, discards 7S",
        "North draws, discards 5H",
        "South draws 7C",
    ]


def test_without_the_pile_a_misread_name_that_comes_back_is_asked_about():
    live = Live().show(TEN).correct("7C", "7S").show(f"{TEN} 2D")
    live.show(f"{TEN} 2D".replace("7C ", "")).show(f"{TEN} 2D")
    assert "Is it 7♣?" in live.text
    assert live.tap("Yes").hand == cards(f"{TEN} 2D")
    assert live.plays[0] == "South gets 2D, discards 7S"


def test_a_card_that_the_camera_cannot_see_stays_once_it_is_added():
    live = Live().show(TEN[3:]).do("edit", "add AS").reconnect().show(f"{TEN[3:]} 2D")
    assert (live.hand, live.plays) == (cards(f"{TEN} 2D"), ["South gets 2D"])


def test_an_undone_draw_stays_undone():
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").undo().show(f"{TEN} 2D", "QC")
    assert live.reconnect().show(f"{TEN} 2D", "QC").plays == []
    assert live.show(f"{TEN} 2D 6H", "QC").plays == ["South draws 6H"]


def test_an_undone_discard_of_theirs_stays_undone():
    live = Live().show(TEN, "QC").show(TEN, "5H").undo().reconnect().show(TEN, "5H")
    assert live.plays == []
    assert live.show(f"{TEN} 2D", "5H").plays == ["South draws 2D"]


def test_an_undone_new_deal_is_asked_about():
    live = Live().show(TEN).show(f"{TEN} 2D").show(NEW).undo().reconnect().show(NEW)
    assert live.tap("Keep my hand as it was").hand == cards(f"{TEN} 2D")


def test_a_move_that_is_tapped_and_then_seen_is_one_move():
    live = Live().show(TEN).do("start", "fresh 0").do("upcard", "QC").do("play", "0 draws 2D")
    live.show(f"{TEN} 2D").do("play", "0 discards KD").reconnect().show(f"{TEN} 2D")
    assert live.plays == live.show(KEPT).plays == ["South draws 2D, discards KD"]


def test_freeze_on_an_unsettled_new_deal_offers_that_deal_alone():
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").show(KEPT, "KD").show("", None, 3)
    live.show(NEW, None, 0.2).freeze().tap("These 10 cards are right")
    assert (live.hand, live.game.to_dict()["pile"], len(live.game.deals)) == (cards(NEW), [], 2)


def test_freeze_in_mid_draw_keeps_the_draw():
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC", 0.1, doubtful="2D").freeze()
    assert live.tap("These 11 cards are right").plays == ["South draws 2D"]


@pytest.mark.parametrize(
    "parts",
    [
        [NEW[:14], NEW[15:]],
        ["AS 2S 3S 4C 6S", "8S 10C QS KH AD"],
        ["AS 2S 3S 6S 8S", "4C 5C 10C QS KH"],
        ["AS 2S 3S 4C 5C 6S 8S 10C QS KH"],
    ],
)
def test_a_new_deal_is_not_mixed_with_the_last(parts):
    live = Live().show(TEN).show(f"{TEN} 2D").show(KEPT).show("", None, 3)
    for part in parts:
        live.show(part)
    if live.state.match.draft:
        live.tap("A new deal")
    assert (live.hand, len(live.game.deals)) == (cards(" ".join(parts)), 2)


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_card_pulled_out_to_be_sorted_is_no_turn(pile):
    live = Live().show(TEN, pile).show(TEN[3:], pile, 3).show(f"{TEN[3:]} AS", pile)
    assert live.plays == []
    live.show(f"{TEN} 2D", pile).show(KEPT, pile, 3)
    assert not pile or live.plays == ["South draws 2D"]
    assert len(live.show(f"{KEPT} KD", pile).game.deals[0].table.turns) == 1
    assert live.hand == cards(f"{TEN} 2D")


def test_a_card_that_changes_while_the_pile_does_not_is_asked_about():
    live = Live().show(TEN, "QC").show(KEPT, "QC", 2).tap("It was 2♦ all along")
    assert (live.hand, live.plays) == (cards(KEPT), [])


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_passed_upcard_stays_in_the_pile_and_is_no_longer_on_offer(pile):
    live = Live("standard").show(TEN, pile)
    if pile is None:
        live.tap("Just dealt, I go first", "queen of clubs")
    live.show(f"{TEN} 2D", pile).show(KEPT, pile and "KD")
    assert live.plays == ["South passes", "North passes", "South draws 2D, discards KD"]
    situation = live.game.situation(0)
    assert (situation.upcard, set(situation.discards)) == (None, cards("QC KD"))


def test_oklahomas_first_upcard_is_read_anew_for_each_deal():
    live = Live("oklahoma").show(TEN, "10S")
    assert "knock ≤ 10, ×2" in live.text
    live.show(f"{TEN} 10S", "").show("", None, 3).show(NEW, "4D")
    assert "knock ≤ 4" in live.text
    assert "×2" not in live.text
    assert "upcard sets knock" in live.show("", None, 3).show(TEN).text


def test_neither_the_overlay_nor_the_voice_gives_a_guess_away():
    def told():
        live = visit.response["live"]
        return live["words"], {role for role, _ in live["roles"].values()}

    visit = Live().do("guess-first", True).do("speak", True).show(TEN, "6C").do("start", "fresh 0")
    assert told() == ("", {"plain"})
    visit.do("guess", "takes 6C")  # its reason would give the discard away
    assert told() == ("", {"plain"})
    visit.show(f"{TEN} 6C", "")
    assert told() == ("", {"plain"})
    visit.tap("Show the move")
    assert told()[0].startswith("Discard the ")
    assert "discard" in told()[1]


def test_a_knock_leads_through_the_score_to_the_next_deal():
    ten = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"
    kept = ten.replace("KD", "2D")
    live = Live().show(ten, "QC").show(f"{ten} 2D", "QC").show(kept, None, 4)
    live.tap("I knocked with K♦")
    assert (live.state.screen.view, live.plays) == ("score", ["South draws 2D, knocks with KD"])
    live.do("type-shown", {"seat": 1, "cards": "JC JD JH QD QH QS 10C 10D 5D 4D"}).tap("Next deal")
    assert (live.state.screen.view, live.game.scores) == ("live", (27, 0))
    assert live.reconnect().show(kept, "QC").show(kept[:17]).hand == set()
    assert (live.show(NEW, "5S").hand, live.game.to_dict()["stock"]) == (cards(NEW), 31)


def test_the_cards_to_tap_are_put_away_while_the_camera_follows_the_pile():
    assert "five of hearts" in str(Live().show(TEN).show(f"{TEN} 2D").show(KEPT).buttons)
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").show(KEPT, "KD")
    assert "five of hearts" not in str(live.buttons)
    live.tap("They threw…", "five of hearts").show(KEPT, "5H")
    assert live.plays[1:] == ["North draws, discards 5H"]
    assert "<dialog" in live.tap("I drew…").html
    assert "<dialog" not in live.show(f"{KEPT} 6H", "5H").html
