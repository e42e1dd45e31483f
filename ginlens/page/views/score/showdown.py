"""Entering the hands of a showdown. After a knock that the record has, it is scored at once."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from ginlens.page import drafts
from ginlens.page.state import State
from ginlens.page.state.match import Draft, Match
from ginlens.page.view import Actions, Chooser, Keys, LateTapError, Shot
from ginlens.page.views.deal.choosers import renaming
from ginlens.page.views.hand.entering import use_photo as use_as_my_hand
from ginlens.page.views.hand.playing import last_deal, rewrite
from ginlens.result import spelled_out
from ginlens.words.moves import move_words
from ginlens.words.phrases import counted, with_labels
from solver.cards.card import DECK, Card
from solver.cards.melds import arrange
from solver.cards.notation import parse_melds
from solver.errors import IllegalMoveError, InputError
from solver.game import corrections, endings
from solver.game.following import ME
from solver.game.moves import Melds, Scored
from solver.game.record import Game
from solver.game.record.table import Table
from solver.game.scoring import ways_to_knock
from solver.game.situation import HAND_SIZE


def context(state: State) -> dict[str, Any]:
    match, awaited = state.match, endings.awaited_showdown(state.match.game)
    is_entering = bool(awaited or match.knocker is not None or any(d.cards for d in match.shown))
    values: dict[str, Any] = {"problem": None, "clash": False, "ended": None, "showdown": None}
    try:
        scored = _scored(match)
    except InputError as error:
        scored = None
        values |= {"problem": with_labels(str(error)), "clash": isinstance(error, IllegalMoveError)}
    if scored:
        values["ended"] = scored[1]
    elif not is_entering and match.game.deals and match.game.deals[-1].table.result:
        values["ended"] = match.game.deals[-1].table
    if (ended := values["ended"]) and ended.showdown:
        ways = ways_to_knock(ended.hands[ended.turn], ended.rules)
        values |= {"showdown": ended.showdown, "sum": spelled_out(ended.showdown), "ways": ways}
    hands = [_hand(match, seat) for seat in (0, 1)]
    return values | {
        "awaited": awaited,
        "is_preview": scored is not None,
        "knocker": _knocker(match),
        "is_my_gin": bool(
            awaited and awaited.turn == ME and arrange(hands[ME].cards).deadwood == 0
        ),
        "hands": hands,
        "size_problems": [_size_problem(match, seat) for seat in (0, 1)],
        "from_record": [bool(awaited and awaited.knows_hand(seat)) for seat in (0, 1)],
        "last_held": _last_held(match),
    }


def use_photo(state: State, shot: Shot) -> None:
    if shot.target:
        _show(state, int(shot.target), drafts.photographed(shot.reading))
    else:
        use_as_my_hand(state, shot)


def _knocker(match: Match) -> int | None:
    awaited = endings.awaited_showdown(match.game)
    return awaited.turn if awaited else match.knocker


def _hand(match: Match, seat: int) -> Draft:
    awaited = endings.awaited_showdown(match.game)
    if awaited is None or not awaited.knows_hand(seat):
        return match.shown[seat]
    held = arrange(awaited.hands[seat])
    return Draft([*chain(*held.melds), *held.unmatched])


def _last_held(match: Match) -> Sequence[Card]:
    table = match.game.table_in_play or endings.awaited_showdown(match.game)
    return table.hands[ME] if table else ()


def _size_problem(match: Match, seat: int) -> str | None:
    count = len(_hand(match, seat).cards)
    most = HAND_SIZE + (match.game.rules.big_gin and _knocker(match) != 1 - seat)
    if 0 < count < HAND_SIZE:
        return f"A hand has {HAND_SIZE} cards: add {counted(HAND_SIZE - count, 'card')}."
    if count > most:
        return f"A hand has {HAND_SIZE} cards after the discard: remove {count - HAND_SIZE}."
    return None


def _whole_hands(match: Match) -> endings.Hands | None:
    first, second = hands = [_hand(match, seat) for seat in (0, 1)]
    are_whole = all(hand.cards and hand.is_settled for hand in hands)
    if not are_whole or any(_size_problem(match, seat) for seat in (0, 1)):
        return None
    return tuple(first.cards), tuple(second.cards)


def _scored(match: Match) -> tuple[Game, Table] | None:
    knocker, hands = _knocker(match), _whole_hands(match)
    if knocker is None or hands is None:
        return None
    return endings.with_showdown(match.game, knocker, hands)


def _record(state: State, _: object = None) -> None:
    match = state.match
    if (scored := _scored(match)) is None:
        raise LateTapError
    match.game, result = scored[0], scored[1].result
    match.end_showdown()
    state.did(move_words(Scored(*result), match.game) if result else "The showdown")


def _record_anyway(state: State, _: object) -> None:
    """The hands are as they lie on the table, whatever was noted during play."""
    match = state.match
    knocker, hands = _knocker(match), _whole_hands(match)
    if knocker is None or hands is None:
        raise LateTapError
    score = endings.score_alone(match.game, knocker, hands)
    match.game = endings.with_score(match.game, score)
    match.end_showdown()
    state.did(move_words(score, match.game))


def _changed(state: State, words: str) -> None:
    state.did(words, to_top=False)
    with suppress(InputError):  # the view says what is wrong
        if scored := _scored(state.match):
            state.reply.to_top = True
            if endings.awaited_showdown(state.match.game) or scored[1].lacks_first_upcard:
                _record(state)


def _show(state: State, seat: int, draft: Draft) -> None:
    first, second = state.match.shown
    state.match.shown = (first, draft) if seat else (draft, second)
    _changed(state, "The hand shown")


def _edit(state: State, seat_and_change: str) -> None:
    seat, _, change = seat_and_change.partition(" ")
    drafts.edit(state.match.shown[int(seat)], change)
    _changed(state, "The change of cards")


def _swap(state: State, _: object) -> None:
    state.match.shown = state.match.shown[1], state.match.shown[0]
    _changed(state, "The swap of hands")


def _name_knocker(state: State, seat: str) -> None:
    state.match.knocker = int(seat)
    _changed(state, "Who knocked")


def _melds(state: State, typed: str | dict[str, str]) -> None:
    melds = parse_melds(typed if isinstance(typed, str) else typed["melds"])
    if _scored(state.match):
        _record(state)
    deal = last_deal(state)
    if deal.table.showdown is None or deal.table.turn is None:
        raise LateTapError
    rewrite(state, corrections.with_only(deal, Melds(deal.table.turn, tuple(melds))), "The melds")


def _card_chooser(state: State, code: str) -> Chooser:
    """A card of a hand that is being entered, or else of the record."""
    card = Card.parse(code)
    for seat, draft in enumerate(state.match.shown):
        if card in draft.cards:
            return drafts.card_chooser(draft, card, "edit-shown", f"{seat} ")
    return renaming(state, f"{len(state.match.game.deals) - 1} {card}")


def _picker(state: State, seat: str) -> Chooser:
    match, own = state.match, int(seat)
    awaited = endings.awaited_showdown(match.game)
    known = awaited.hands[own] if awaited else ()
    free = set(awaited.unplaced()).union(known) if awaited else set(DECK)
    ticked = match.shown[own].cards or known
    cards = free.difference(_hand(match, 1 - own).cards).union(ticked)
    return Chooser("Pick the cards", Keys("edit-shown", cards, f"{seat} set "), ticked=ticked)


ACTIONS: Actions = {
    "type-shown": lambda state, form: _show(state, int(form["seat"]), drafts.typed(form["cards"])),
    "use-my-hand": lambda state, _: _show(state, ME, Draft(list(_last_held(state.match)))),
    "forget-shown": lambda state, seat: _show(state, int(seat), Draft()),
    "edit-shown": _edit,
    "swap": _swap,
    "knocker": _name_knocker,
    "record": _record,
    "record-anyway": _record_anyway,
    "melds": _melds,
}
CHOOSERS = {"shown-card": _card_chooser, "pick-shown": _picker}
