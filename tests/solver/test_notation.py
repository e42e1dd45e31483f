import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.cards.card import DECK, Card, parse_cards
from solver.cards.notation import parse_melds
from solver.errors import InputError, RepeatedCardError, UnknownCardError
from solver.game.rules import Rules, parse_overrides
from tests.support import codes, hands


@pytest.mark.parametrize(
    "text",
    [
        "QD 10H AS",
        "qd th as",
        "Q♦ 10♥ A♠",
        "Q♦\ufe0f10♥\ufe0fA♠\ufe0f",
        "queen of diamonds, Ten of Hearts; ACE  of\tspades",
        "\ufeffQD\r\n\r\n10H\r\nAS\r\n",
        "  QD\u00a010H ,, AS\u200b ",
    ],
)
def test_every_spelling_gives_the_same_cards(text):
    assert codes(parse_cards(text)) == ["QD", "10H", "AS"]


@given(hands(11), st.sampled_from([" ", ",", "; ", "\n"]), st.sampled_from(["label", "name"]))
def test_cards_survive_being_written_and_read(hand, separator, spelling):
    assert parse_cards(separator.join(getattr(card, spelling) for card in hand)) == hand


def test_a_cards_repr_is_code():
    assert [eval(repr(card), {"Card": Card}) for card in DECK] == list(DECK)


@pytest.mark.parametrize("word", ["1S", "11H", "QX", "joker", "queen of cups", "<b>"])
def test_an_unknown_card_is_quoted(word):
    with pytest.raises(UnknownCardError, match=f"'{word}'"):
        parse_cards(f"AS {word} 2S")


def test_a_repeated_card_is_quoted_as_typed():
    with pytest.raises(RepeatedCardError, match="'th'"):
        parse_cards("10H 2S th")


def test_a_very_long_text_is_refused():
    with pytest.raises(InputError, match="characters long"):
        parse_cards(" " * 10**6)


@pytest.mark.parametrize(
    "melds",
    [
        "5H 6H 7H / JS JC JD",
        "5H 6H 7H JS JC JD",
        "5H 6H 7H; JS JC JD",
        ["5H 6H 7H", ["JS", "JC", "JD"]],
        ["5H", "6H", "7H", "JS", "JC", "JD"],
    ],
)
def test_melds_may_be_given_apart_or_together(melds):
    assert parse_melds(melds) == [parse_cards("5H 6H 7H"), parse_cards("JS JC JD")]


@pytest.mark.parametrize(
    "parse",
    [
        parse_cards,
        parse_melds,
        Rules.preset,
        lambda text: Rules.preset("basic", **parse_overrides([text])),
    ],
)
@given(st.text() | st.text("AKQ10 2of♠HDS,/=\n²") | st.text().map("knock_limit={}".format))
def test_any_text_gives_a_result_or_one_line(parse, text):
    try:
        parse(text)
    except InputError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017 (a result is just as good)
