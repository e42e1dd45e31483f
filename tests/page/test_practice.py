import re

from solver.cards.card import DECK
from tests.page.visit import Visit


def test_the_opponents_cards_stay_hidden():
    visit = Visit().do("view", "practice").do("practice-start", "steady")
    for _ in range(3):
        table = visit.state.practice.game.deals[-1].table
        named = {
            c for c in DECK if c.name in visit.html or re.search(rf"\b({c}|{c.label})", visit.text)
        }
        assert set(table.hands[0]) <= named
        assert named <= {*table.hands[0], *table.pile, *table.picked_up}
        assert len(re.findall(r'href="#rank-', visit.html)) <= len(named)
        visit.do("practice-play", "draws").do("practice-play", f"discards {table.hands[0][0]}")
        if not visit.do("opponent").state.practice.game.turn:
            break


def test_a_move_can_be_taken_back_and_a_game_that_is_left_is_kept():
    visit = (
        Visit().do("view", "practice").do("practice-start", "steady").do("practice-play", "draws")
    )
    drawn = visit.state.practice.game
    visit.do("practice-play", drawn.legal_moves()[0]).do("opponent")
    assert visit.do("take-back").state.practice.game == drawn
    assert "drawn already" in visit.do("practice-play", "draws").error
    assert [kept.game for kept in visit.do("practice-leave").state.kept.values()] == [drawn]
