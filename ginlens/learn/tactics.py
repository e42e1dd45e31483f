"""Exercises on choosing a move. Each gives None when its cards fell unsuitably."""

from random import Random

from ginlens import api
from ginlens.learn.exercise import Exercise, Row, arranged_rows, one_of
from ginlens.words.phrases import counted, listed, spaced
from solver.advice.grading import Grade
from solver.cards.card import DECK, Card
from solver.cards.examples import random_hand, random_meld
from solver.cards.melds import arrange, completing_cards, melding_pairs
from solver.game.moves import Action
from solver.game.rules import Rules
from solver.game.situation import HAND_SIZE

_FINE = (Grade.BEST, Grade.GOOD)


def take(rng: Random, rules: Rules) -> Exercise | None:
    hand = random_hand(rng, HAND_SIZE, [3])
    useful = completing_cards(hand)
    upcard = rng.choice(
        useful if rng.random() < 0.5 else [c for c in DECK if c not in hand + useful]
    )
    best, other = api.advise(hand, rules, upcard=upcard).options
    if other.grade in _FINE or (best.action is Action.TAKE) != (upcard in useful):
        return None
    choices = {Action.TAKE: f"Take {upcard.label}", Action.DRAW: "Draw from the stock"}
    rows = [*arranged_rows(arrange(hand)), Row("Upcard", [upcard])]
    answers = one_of([choices[best.action]])
    return Exercise("Take the upcard, or draw?", rows, answers, best.why, list(choices.values()))


def discard(rng: Random, rules: Rules) -> Exercise | None:
    hand = random_hand(rng, HAND_SIZE + 1, [3, 3])
    advice = api.advise(hand, rules)
    fine = [option.discard for option in advice.options if option.grade in _FINE]
    if advice.can_knock or len(fine) > 3 or advice.deadwood > advice.lowest_deadwood:
        return None
    why_not = {str(o.discard): f"{o.discard.label}: {o.why}" for o in advice.options if o.discard}
    rows = [Row("Your hand", hand, True)]
    prompt = "Tap the card that you would discard."
    return Exercise(prompt, rows, one_of(fine), advice.reasons[0], why_not=why_not)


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
    return Exercise(
        "You can keep only one of these combinations. Which can more cards complete?",
        [Row("One", first), Row("The other", second), Row("Buried in the pile", pile)],
        one_of([spaced(better)]),
        " ".join(_completed_by(pair, outs[pair]) for pair in (better, worse)),
        [spaced(first), spaced(second)],
    )


def safety(rng: Random, rules: Rules) -> Exercise | None:
    hand = arrange(random_hand(rng, HAND_SIZE + 1, [4, 4]))
    held = [*hand.unmatched, *(card for meld in hand.melds for card in meld)]
    pile = random_hand(rng, 8, without=held)
    unseen = [card for card in DECK if card not in held and card not in pile]
    ways = {card: melding_pairs(card, unseen) for card in hand.unmatched}
    ranked = sorted(ways, key=lambda card: len(ways[card]))
    if len(ranked) < 3 or len(ways[ranked[0]]) > 1 or len(ways[ranked[1]]) < 3:
        return None
    words = {str(card): _ways_to_use(card, pairs) for card, pairs in ways.items()}
    return Exercise(
        "Tap the loose card that your opponent has the fewest ways to meld.",
        [*arranged_rows(hand, tappable=True), Row("In the pile", pile)],
        one_of(ranked[:1]),
        words[str(ranked[0])],
        why_not=words,
    )


def _completed_by(pair: tuple[Card, ...], outs: list[Card]) -> str:
    if not outs:
        return f"No card is left to complete {spaced(pair)}."
    return f"{spaced(pair)} can be completed by {listed(outs, 'or')}."


def _ways_to_use(card: Card, pairs: list[tuple[Card, Card]]) -> str:
    if not pairs:
        return f"No two cards that they might hold make a meld with {card.label}."
    named = ", ".join(map(spaced, pairs))
    return f"{counted(len(pairs), 'pair')} that they might hold would meld {card.label}: {named}."
