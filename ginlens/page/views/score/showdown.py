"""The commands that enter a showdown: one photo of both hands, or each hand by itself."""

from dataclasses import replace
from functools import partial

from ginlens.page import drafts
from ginlens.page.commands import LateTapError, command
from ginlens.page.game.correcting import choose_rename
from ginlens.page.game.entering import use_photo as use_as_my_hand
from ginlens.page.state import State
from ginlens.page.state.match import Caution, Draft, Match
from ginlens.page.view import Chooser, Keys, Picker, Shot, chooser
from ginlens.page.views.score import pad
from ginlens.page.views.score.entry import entry_of
from ginlens.page.views.score.next_hand import game_to_score
from solver.cards.card import DECK, Card
from solver.cards.notation import parse_melds
from solver.errors import InputError
from solver.game import endings
from solver.game.laid_out import LaidShowdown
from solver.game.situation import HAND_SIZE
from solver.game.tracker import ME
from vision.reading import Reading

_CHECK_THE_CARDS = "Some cards may be on the wrong side, or missing: check both hands."


def use_photo(state: State, shot: Shot) -> None:
    """Take a photo as both hands, as one player's, or as the next hand, by where it was taken."""
    reading = shot.reading
    if shot.target == "next-hand":
        use_as_my_hand(state, shot)
    elif reading.other_hand:
        _show_both(state, reading)
    elif shot.target in ("0", "1"):
        _show(state, int(shot.target), drafts.photographed(reading))
    else:
        draft, entry = drafts.photographed(reading), entry_of(state.match)
        if len(draft.cards) > HAND_SIZE + 1:
            raise InputError(
                "The two hands could not be told apart: leave a gap between them, and try again."
            )
        mine = entry.hands[ME].cards
        is_mine = not mine or 2 * len(set(mine) & set(draft.cards)) > HAND_SIZE
        _show(state, ME if is_mine else 1 - ME, draft)
        if not mine:
            state.reply.notices.append("That photo has one hand, taken as yours. Add the other.")


def _show_both(state: State, reading: Reading) -> None:
    """Take the nearer hand as mine, unless the record shows that the other is."""
    match = state.match
    elsewhere = [c for c in reading.concerns if not (c.in_hand or c.in_pile)]
    theirs = tuple(replace(concern, in_hand=True) for concern in elsewhere)
    near = drafts.photographed(reading)
    far = drafts.photographed(replace(reading, hand=reading.other_hand, concerns=theirs))
    if near.is_settled and far.is_settled and not reading.both_hands_sure:
        near.cautions.append(Caution(_CHECK_THE_CARDS))
    held = set(entry_of(match).last_held)
    is_turned = 2 * len(held & set(far.cards)) > HAND_SIZE
    match.shown = (far, near) if is_turned else (near, far)
    match.groups, match.knocker = [list(group) for group in reading.groups], None
    _changed(state, "The photo of the showdown")


def _show(state: State, seat: int, draft: Draft) -> None:
    """Replace one hand. The other, if it came from a photo of both, loses how it lay."""
    first, second = state.match.shown
    state.match.shown = (first, draft) if seat else (draft, second)
    state.match.groups = None
    _changed(state, "The hand shown")


def _changed(state: State, words: str, *, keeps_melds: bool = False) -> None:
    """Note a step for Undo. A knock that the record has is scored as soon as it can be."""
    match = state.match
    match.melds = match.melds if keeps_melds else None
    entry = entry_of(match)
    state.did(words, to_top=bool(entry.readings or entry.needs_first_upcard or match.groups))
    is_ready = len(entry.readings) == 1 and not entry.problem
    if is_ready and endings.awaited_showdown(game_to_score(match)):
        record(state)


def _only_reading(match: Match) -> LaidShowdown:
    """Return the showdown that has been entered, if no question about it is left."""
    if len(readings := entry_of(match).readings) != 1:
        raise LateTapError
    return readings[0]


@command("record")
def record(state: State) -> None:
    """Add the showdown to the score sheet."""
    match = state.match
    laid = _only_reading(match)
    pad.record(
        state, endings.with_showdown(game_to_score(match), laid, match.first_upcard), laid.score
    )


@command("record-anyway")
def record_anyway(state: State) -> None:
    """Add just the showdown's points, where its cards contradict what was noted during play."""
    score = _only_reading(state.match).score
    pad.record(state, endings.with_score(game_to_score(state.match), score), score)


@command("cancel-showdown")
def cancel(state: State) -> None:
    """Drop the cards that have been entered, and go back to the hand that is next."""
    state.match.end_showdown()
    state.did("Clearing the showdown")


@command("edit-shown")
def edit_shown(state: State, seat: int, edit: drafts.Edit) -> None:
    """Correct one player's shown hand."""
    match = state.match
    names = drafts.apply(match.shown[seat], edit)
    if match.groups is not None:
        match.groups = [[names.get(card, card) for card in group] for group in match.groups]
    _changed(state, "The change of cards")


@command("swap")
def swap(state: State) -> None:
    """Swap the two shown hands."""
    state.match.shown = state.match.shown[1], state.match.shown[0]
    _changed(state, "The swap of hands")


@command("knocker")
def name_knocker(state: State, seat: int) -> None:
    """Note who knocked."""
    state.match.knocker = seat
    _changed(state, "Who knocked")


@command("melds")
def set_melds(state: State, melds: str) -> None:
    """Note which melds the knocker laid down."""
    match = state.match
    knockers = {laid.knocker for laid in entry_of(match).readings}
    if len(knockers) != 1:
        raise LateTapError
    match.knocker, match.melds = knockers.pop(), [list(meld) for meld in parse_melds(melds)]
    if not (entry := entry_of(match)).readings:
        raise InputError(entry.problem)
    _changed(state, "The melds", keeps_melds=True)


@command("shown-first-upcard")
def set_first_upcard(state: State, card: Card) -> None:
    """Note the first upcard, for rules under which the score depends on it."""
    state.match.first_upcard = card
    _changed(state, "The first upcard")


@chooser("choose-shown-first-upcard")
def choose_first_upcard(state: State) -> Chooser:
    """Ask which card was turned up at the deal."""
    return Chooser("Which card was turned up first?", Keys(DECK, set_first_upcard.tap))


@chooser("choose-shown-card")
def choose_card(state: State, card: Card, seat: int | None = None) -> Chooser:
    """Ask what a card should be instead. `seat` says whose, as both hands may have it."""
    match = state.match
    for owner in (0, 1) if seat is None else (seat,):
        if card in match.shown[owner].cards:
            return drafts.card_chooser(match.shown[owner], card, partial(edit_shown.tap, owner))
    return choose_rename(state, len(game_to_score(match).deals) - 1, card)


@chooser("choose-shown")
def choose_hand(state: State, seat: int) -> Chooser:
    """Ask for one player's hand, card by card."""
    match = state.match
    awaited = endings.awaited_showdown(game_to_score(match))
    known = awaited.hands[seat] if awaited else ()
    free = set(awaited.unplaced).union(known) if awaited else set(DECK)
    ticked = match.shown[seat].cards or known
    cards = free.difference(entry_of(match).hands[1 - seat].cards).union(ticked)
    picker = Picker(cards, ticked, lambda picked: edit_shown.tap(seat, drafts.Replace(picked)))
    return Chooser("Pick the cards", picker=picker)


@command("type-shown")
def type_shown(state: State, seat: int, cards: str) -> None:
    """Take typed cards as one player's hand."""
    _show(state, seat, drafts.typed(cards))


@command("use-my-hand")
def use_my_hand(state: State) -> None:
    """Take my hand in the record as my shown hand."""
    _show(state, ME, Draft(list(entry_of(state.match).last_held)))


@command("forget-shown")
def forget_shown(state: State, seat: int) -> None:
    """Clear one player's shown hand."""
    _show(state, seat, Draft())
