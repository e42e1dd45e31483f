"""What the scout network is shown of the opponent, and what its answers mean."""

from solver.advice.engine import view as v
from solver.advice.engine.inputs import add, mark
from solver.advice.engine.view import PLACES, Floats, Ints, place_of
from solver.cards.bits import ALL_CARDS, SUIT_WIDTH, completing, count, kernel, points, ways_to_meld
from solver.cards.search import deadwood_after_discard, melding_to_discard
from solver.game.situation import FULL_STOCK, HAND_SIZE

RANKS, _SUMMED_PLANES, _FACTS = 13, 8, 24
SUIT_INPUTS = 144  # a plane of ranks for each kind of clue, rounded up
WHOLE_INPUTS = _SUMMED_PLANES * RANKS + _FACTS
_RECENCY, _WAYS, _WAYS_WITH_KNOWN = 7, 9, 10

# Its answers for each card: they hold it, hold it unmelded, will throw it next, would meld it,
# would go gin with it, or have a meld on which it could be laid.
HELD, LOOSE, THROWN, WANTED, GINS, JOINS, CARD_ANSWERS = range(7)
DRAWN = CARD_ANSWERS  # follows from HELD: that it is the next card of the stock
BELIEFS = DRAWN + 1
# And for the whole: their deadwood is at most each of these, and then the answers named below.
DEADWOODS = 2, 5, 10, 15, 22, 32, 45
CAN_KNOCK, WILL_KNOCK, WILL_GIN, STOCK_USED, WHOLE_ANSWERS = range(len(DEADWOODS), 12)


@kernel
def unseen_in(view: Ints) -> int:
    return int(ALL_CARDS & ~(view[v.HAND] | view[v.PILE] | view[v.THEIRS]))


@kernel
def _show_card(suits: Floats, whole: Floats, plane: int, card: int, level: float) -> None:
    place = place_of(card)
    column = plane * RANKS + place % SUIT_WIDTH
    suits[place // SUIT_WIDTH, column] = level
    if plane < _SUMMED_PLANES:
        whole[column] += level


@kernel
def show_scout(view: Ints, suits: Floats, whole: Floats) -> None:
    """Fills in zeroed inputs: a row for each suit, and one for all of them together."""
    known, unseen = view[v.THEIRS], unseen_in(view)
    planes = (
        view[v.HAND], view[v.SHOWN] & ~view[v.TAKEN], view[v.PILE], known, view[v.THREW],
        view[v.LEFT], view[v.LAST_THROWN], 0, completing(known),
    )  # fmt: skip
    for plane in range(len(planes)):
        waiting = planes[plane]
        while waiting:
            _show_card(suits, whole, plane, waiting & -waiting, 1.0)
            waiting &= waiting - 1
    waiting = ALL_CARDS
    while waiting:
        card = waiting & -waiting
        waiting ^= card
        when = view[v.WHEN + place_of(card)]
        if when:
            _show_card(suits, whole, _RECENCY, card, 3 / (3 + view[v.THEIR_TURNS] - when))
        if not card & view[v.PILE]:
            ways = ways_to_meld(card, unseen | known)
            _show_card(suits, whole, _WAYS, card, ways / 4)
            with_known = ways - ways_to_meld(card, unseen)
            _show_card(suits, whole, _WAYS_WITH_KNOWN, card, with_known / 2)
    _show_facts(view, whole)


@kernel
def _show_facts(view: Ints, row: Floats) -> None:
    melding, limit = melding_to_discard(view[v.HAND]), view[v.LIMIT]
    used = FULL_STOCK - view[v.STOCK] if view[v.STOCK] else 0
    at = mark(row, _SUMMED_PLANES * RANKS, view[v.DETAIL], v.DETAILS, 1.0)
    at = add(row, at, (1.0 * (view[v.STOCK] > 0), used / 16, min(used, 8) / 8), 1.0)
    at = add(row, at, (min(used, 3) / 3, count(view[v.PILE]) / 16), 1.0)
    at = add(row, at, (min(view[v.THEIR_TURNS], 4) / 4, count(view[v.THEIRS]) / 2), 1.0)
    at = add(row, at, (1.0 * (view[v.TAKEN] != 0), min(limit, 20) / 10, 1.0 * (limit == 0)), 1.0)
    at = add(row, at, (deadwood_after_discard(melding) / 32, count(melding.unmatched) / 8), 1.0)
    at = add(row, at, (points(view[v.HAND]) / 64 - 1,), 1.0)
    show_habits(view, row, at)


@kernel
def show_habits(view: Ints, row: Floats, at: int) -> int:
    for habit in range(v.HABITS, v.HABITS + v.HABIT_KINDS):
        at = add(row, at, (view[habit] / (2 + view[habit]),), 2.0)
    return at


@kernel
def believe(view: Ints, answers: Floats, beliefs: Floats) -> None:
    """From suit by answer and rank, to belief by place. What cannot be is made 0."""
    unseen, known = unseen_in(view), view[v.THEIRS]
    meldable = view[v.HAND] & completing(unseen | known)
    for answer in range(CARD_ANSWERS):
        possible = unseen | (0 if answer == HELD else known if answer < WANTED else meldable)
        for place in range(PLACES):
            suit, column = place // SUIT_WIDTH, answer * RANKS + place % SUIT_WIDTH
            beliefs[answer, place] = answers[suit, column] if possible >> place & 1 else 0
    # The chances must add up to the hidden cards, and stay between 0 and 1.
    hidden, held = HAND_SIZE - count(known), belief_in(beliefs, HELD, unseen) + 1e-9
    rest = count(unseen) - hidden
    for place in range(PLACES):
        beliefs[DRAWN, place] = 0
        if unseen >> place & 1:
            if held > hidden:
                beliefs[HELD, place] *= hidden / held
            else:
                beliefs[HELD, place] = 1 - (1 - beliefs[HELD, place]) * rest / (
                    count(unseen) - held
                )
            beliefs[DRAWN, place] = (1 - beliefs[HELD, place]) / rest


@kernel
def belief_in(beliefs: Floats, belief: int, cards: int) -> float:
    """Added up over the cards."""
    total = 0.0
    while cards:
        total += beliefs[belief, place_of(cards & -cards)]
        cards &= cards - 1
    return total
