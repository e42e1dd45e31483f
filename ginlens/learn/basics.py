"""Exercises on turns, melds and deadwood. Each gives None when its cards fell unsuitably."""

from itertools import combinations
from random import Random

from ginlens.learn.exercise import Exercise, Row, all_of, numbers_around, one_of
from ginlens.words.phrases import deadwood_sum, listed, meld_kind, spaced
from solver.cards.card import DECK, Card
from solver.cards.examples import random_hand, random_meld
from solver.cards.faces import Rank
from solver.cards.melds import SHORTEST_MELD, arrange, best_arrangements, is_meld, is_run
from solver.game.rules import Rules
from solver.game.situation import HAND_SIZE


def turn(rng: Random, rules: Rules) -> Exercise:
    hand = random_hand(rng, HAND_SIZE + 1)
    card, step = rng.choice(hand), rng.randrange(3)
    if step == 0:
        prompt = f"You have just taken {card.label} from the pile. Tap a card that you may discard."
        explanation = f"Any card may go but {card.label}, which you have just taken."
        answers = one_of(other for other in hand if other != card)
        return Exercise(prompt, [Row("Your hand", hand, True)], answers, explanation)
    choices = "Take a card", "Discard a card"
    if step == 1:
        rows = [Row("Your hand", [held for held in hand if held != card]), Row("Upcard", [card])]
        explanation = (
            f"With {HAND_SIZE} cards your turn is just starting: take {card.label} or draw."
        )
    else:
        rows = [Row("Your hand", hand)]
        explanation = f"With {len(hand)} cards you have drawn already: discard to end your turn."
    prompt = "It is your turn. Count your cards: what do you do next?"
    return Exercise(prompt, rows, one_of([choices[step - 1]]), explanation, choices)


def values(rng: Random, rules: Rules) -> Exercise:
    odd_one = rng.choice([card for card in DECK if card.rank is Rank.ACE or card.rank > Rank.TEN])
    cards = [odd_one, *random_hand(rng, 2, without=[odd_one])]
    total = sum(card.points for card in cards)
    return Exercise(
        "What do these cards count together?",
        [Row("", cards)],
        one_of([total]),
        f"{spaced(cards)} count {deadwood_sum(cards)}.",
        numbers_around(total, rng, sum(card.rank for card in cards)),
    )


def melds(rng: Random, rules: Rules) -> Exercise:
    suit = rng.choice(DECK).suit
    round_the_corner = [Card(rank, suit) for rank in (Rank.QUEEN, Rank.KING, Rank.ACE)]
    decoys = round_the_corner if rng.random() < 0.35 else []
    cards = [*random_hand(rng, 7 - len(decoys), [SHORTEST_MELD], without=decoys), *decoys]
    groups = (group for size in range(SHORTEST_MELD, 8) for group in combinations(cards, size))
    meld = arrange(cards).melds[0]
    explanation = f"{spaced(meld)} is a {meld_kind(meld)}."
    if decoys:
        explanation += f" {spaced(decoys)} is no run, since an ace is low."
    answers = [all_of(group) for group in groups if is_meld(group)]
    prompt = "Tap the cards of one meld."
    return Exercise(prompt, [Row("", cards, True)], answers, explanation, several=True)


def deadwood(rng: Random, rules: Rules) -> Exercise | None:
    hand = random_hand(rng, HAND_SIZE, [3, rng.choice([3, 4])])
    best = arrange(hand)
    if not best.unmatched:
        return None
    explanation = (
        f"The melds are {' and '.join(map(spaced, best.melds))}. "
        f"That leaves {spaced(best.unmatched)}: {deadwood_sum(best.unmatched)}."
    )
    if rng.random() < 0.5:
        answers = [all_of(way.unmatched) for way in best_arrangements(hand)]
        prompt = "Find the melds. Then tap every card that is deadwood."
        return Exercise(prompt, [Row("Your hand", hand, True)], answers, explanation, several=True)
    prompt, choices = "How much deadwood has this hand?", numbers_around(best.deadwood, rng)
    return Exercise(prompt, [Row("Your hand", hand)], one_of([best.deadwood]), explanation, choices)


def two_melds(rng: Random, rules: Rules) -> Exercise | None:
    first, second = random_meld(rng), random_meld(rng)
    shared = set(first) & set(second)
    if len(shared) != 1 or not is_run(first) or is_run(second):
        return None
    both = {*first, *second}
    hand = sorted([*both, *random_hand(rng, 2, without=both)], key=DECK.index)
    left = {meld: arrange(card for card in hand if card not in meld) for meld in (first, second)}
    better, worse = sorted(left, key=lambda meld: left[meld].deadwood)
    if left[better].deadwood == left[worse].deadwood or arrange(hand).melds != (better,):
        return None
    names = {meld: f"The {meld_kind(meld)} {spaced(meld)}" for meld in left}
    return Exercise(
        f"{listed(shared, '')} fits two melds. Which leaves less deadwood?",
        [Row("Part of your hand", hand)],
        one_of([names[better]]),
        f"The {meld_kind(better)} leaves {deadwood_sum(left[better].unmatched)}, "
        f"and the {meld_kind(worse)} leaves {deadwood_sum(left[worse].unmatched)}.",
        list(names.values()),
    )
