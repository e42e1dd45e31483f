"""The tables under the reasons."""

import ginlens
from tests.page.visit import HAND, TEN, Visit


def test_a_legal_knock_is_set_beside_playing_on():
    text = Visit().type(HAND).text
    knock, waiting = ginlens.advise(HAND).knock_or_play_on
    assert "Knock on 7 " in text
    wins = (f"{choice.wins:.0%} by {choice.wins_by:.0f}" for choice in (knock, waiting))
    assert f"You win {''.join(wins)}" in text
    assert "You win" not in Visit().type(TEN).text


def test_the_map_has_every_card_and_names_only_loose_ones_as_safe():
    hand = "2C 3C 4C KH KS KD 3H 4H AD QC 7D"
    visit, advice = Visit().type(hand), ginlens.advise(hand)
    assert (visit.html.count('<td class="unseen"'), visit.html.count('<td class="hand')) == (41, 11)
    assert ginlens.Card.parse("KH") in advice.safe
    assert "K♥" not in visit.text.partition("lies in the pile.")[2].partition("Every move")[0]


def test_the_score_on_the_sheet_reaches_the_advice():
    visit = Visit().do("view", "score")
    for seat, points in enumerate([98, 90]):
        visit.do("points", {"winner": str(seat), "points": str(points)})
    nearly_gin = "3S 4S 5S 9C 9D 9H JH QH KH AC KD"
    assert "play on" in Visit().type(nearly_gin).text
    answer = visit.do("view", "hand").type(nearly_gin).text
    assert "Knock with K♦ · deadwood 1 · this wins the game" in answer
