"""Exercises on which card to take and to throw. Each gives None when its cards fell unsuitably.

The answer follows from the lesson's own rule, never from the adviser, which weighs things that
have not been taught. So only positions in which that rule is plainly right are set.
"""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from ginlens.learn.exercise import Answer, Exercise, Row, about_each_card, arranged_row, one_of
from ginlens.words.phrases import counted, listed, meld_kind, spaced
from solver.cards.card import DECK, Card
from solver.cards.examples import has_contested_card, random_hand, random_meld
from solver.cards.melds import arrange, completing_cards, melding_pairs
from solver.game.rules import Rules
from solver.game.situation import HAND_SIZE

_HIGH = 9  # points
_CLEARLY_LOWER = 4  # points
_FAR_FROM_KNOCKING = 20  # deadwood


def take(rng: Random, rules: Rules) -> Exercise | None:
    return _take_or_leave(rng, "Take the upcard, or draw?", "Draw from the stock")


def first_upcard(rng: Random, rules: Rules) -> Exercise | None:
    step = rng.randrange(4)
    opening = "Your opponent has passed." if step == 1 else "The cards have just been dealt."
    exercise = _take_or_leave(rng, f"{opening} Take the first upcard, or pass?", "Pass")
    if step or exercise is None:
        return exercise
    if exercise.answers != one_of(["Pass"]):
        return None
    upcard, draw = exercise.rows[0].cards[0].label, "Draw from the stock"
    words = f"You have both passed {upcard}, so it stays in the pile, and you must draw."
    return replace(
        exercise,
        prompt="You passed the first upcard, and so did your opponent. What do you do now?",
        answers=one_of([draw]),
        reply=lambda _: words,
        choices=[f"Take {upcard}", draw, "Pass again"],
    )


def discard(rng: Random, rules: Rules) -> Exercise | None:
    hand = random_hand(rng, HAND_SIZE + 1, [3, 3])
    held = arrange(hand)
    partners = {card: _partners(card, held.unmatched, hand) for card in held.unmatched}
    alone = [card for card in held.unmatched if not partners[card]]
    right = [card for card in alone if card.points >= _HIGH]
    if not right or held.deadwood - right[0].points < _FAR_FROM_KNOCKING:
        return None
    top = right[0].points
    if has_contested_card(hand) or any(0 < top - c.points < _CLEARLY_LOWER for c in alone):
        return None
    if any(_partners(card, hand, ()) for card in right):  # a melded card could pass for a partner
        return None

    def words(card: Card) -> str:
        if card in right:
            return f"{card.label} has no partner, and counts {top}: it should go."
        if card in alone:
            return f"{card.label} has no partner, but counts only {card.points}."
        if card in partners:
            partner, wanted = next(iter(partners[card].items()))
            return (
                f"{card.label} has a partner, {partner.label}: "
                f"{listed(wanted, 'or')} would make a {meld_kind((card, partner))}."
            )
        meld = next(meld for meld in held.melds if card in meld)
        return f"{card.label} is in your {meld_kind(meld)} {spaced(meld)}."

    rows, prompt = [arranged_row("Your hand", held, hand)], "Tap the card that you would discard."
    return Exercise(prompt, rows, one_of(right), about_each_card(right, words))


def combinations(rng: Random, rules: Rules) -> Exercise | None:
    first, second = (tuple(sorted(rng.sample(random_meld(rng), 2))) for _ in range(2))
    held = {*first, *second}
    wanted = [card for pair in (first, second) for card in completing_cards(pair)]
    if len(held) < 4 or held & set(wanted):
        return None
    pile = [*random_hand(rng, 3, without=held | set(wanted)), rng.choice(wanted)]
    rng.shuffle(pile)
    outs = {pair: [c for c in completing_cards(pair) if c not in pile] for pair in (first, second)}
    better, worse = sorted(outs, key=lambda pair: -len(outs[pair]))
    if len(outs[better]) == len(outs[worse]):
        return None

    def reply(answer: Answer) -> str:
        tapped_first = sorted(outs, key=lambda pair: spaced(pair) not in answer)
        return " ".join(_completed_by(pair, outs[pair]) for pair in tapped_first)

    return Exercise(
        "You can keep only one of these combinations. Which can more cards complete?",
        [Row("Buried in the pile", [pile]), Row("Your two combinations", [first, second])],
        one_of([spaced(better)]),
        reply,
        [spaced(first), spaced(second)],
    )


def safety(rng: Random, rules: Rules) -> Exercise | None:
    held = random_hand(rng, HAND_SIZE + 1, [4, 4])
    hand, pile = arrange(held), random_hand(rng, 8, without=held)
    if len(hand.unmatched) < 3:
        return None
    unseen = [card for card in DECK if card not in held and card not in pile]
    ways = {card: melding_pairs(card, unseen) for card in hand.unmatched}
    ranked = sorted(ways, key=lambda card: len(ways[card]))
    if len(ways[ranked[0]]) > 1 or len(ways[ranked[1]]) < 3:
        return None
    return Exercise(
        "Tap the loose card that your opponent has the fewest ways to meld.",
        [Row("In the pile", [pile]), arranged_row("Your hand", hand, hand.unmatched)],
        one_of(ranked[:1]),
        about_each_card(ranked[:1], lambda card: _ways_to_use(card, ways[card])),
    )


def _take_or_leave(rng: Random, prompt: str, leave: str) -> Exercise | None:
    hand = random_hand(rng, HAND_SIZE, [3])
    held, useful = arrange(hand), completing_cards(hand)
    useless = [card for card in DECK if card not in hand + useful and card.points >= _HIGH - 1]
    upcard = rng.choice(useful if rng.random() < 0.5 else useless)
    if has_contested_card((*hand, upcard)) or held.deadwood < _FAR_FROM_KNOCKING:
        return None
    meld = next((meld for meld in arrange((*hand, upcard)).melds if upcard in meld), None)
    choices = f"Take {upcard.label}", leave
    if meld is None:
        words = f"{upcard.label} makes no meld with your cards, so it would only be deadwood."
    elif own := next((own for own in held.melds if set(own) <= set(meld)), None):
        words = f"{upcard.label} adds to your {meld_kind(own)} {spaced(own)}, so take it."
    else:
        words = f"{upcard.label} makes the {meld_kind(meld)} {spaced(meld)}, so take it."
    rows = [Row("Upcard", [[upcard]]), arranged_row("Your hand", held)]
    return Exercise(prompt, rows, one_of([choices[meld is None]]), lambda _: words, choices)


def _partners(
    card: Card, others: Collection[Card], out_of_reach: Collection[Card]
) -> dict[Card, list[Card]]:
    """Those of `others` that leave `card` one short of a meld, each with the cards that make it."""
    wanted = {
        other: [out for out in completing_cards((card, other)) if out not in out_of_reach]
        for other in others
    }
    return {other: outs for other, outs in wanted.items() if outs}


def _completed_by(pair: tuple[Card, ...], outs: list[Card]) -> str:
    if not outs:
        return f"No card is left to complete {spaced(pair)}."
    return f"{spaced(pair)} can be completed by {listed(outs, 'or')}."


def _ways_to_use(card: Card, pairs: list[tuple[Card, Card]]) -> str:
    if not pairs:
        return f"{card.label} makes no meld with any two cards that they might hold."
    named = ", ".join(map(spaced, pairs))
    return f"{card.label} melds with {counted(len(pairs), 'pair')} that they might hold: {named}."
