"""Exercises on whether to knock now. Each gives None when its cards fell unsuitably.

Only the ends of the scale are set, where the lesson's rule and the adviser agree.
"""

from dataclasses import dataclass, replace
from random import Random

from ginlens.learn.exercise import Exercise, arranged_row, one_of
from ginlens.words.phrases import counted, spaced
from solver.cards.card import DECK, Card
from solver.cards.examples import random_hand
from solver.cards.melds import Arrangement, arrange, completing_cards, deadwood_after_drawing
from solver.game.rules import Rules
from solver.game.situation import FULL_STOCK, HAND_SIZE

_KNOCK, _PLAY_ON = "Knock", "Play on"
_MANY_WAYS_TO_GIN = 5  # cards


@dataclass(frozen=True)
class _Chance:
    """A hand that may knock by throwing the card that it has just drawn."""

    kept: Arrangement
    spare: Card
    gin_cards: list[Card]

    @property
    def is_near_gin(self) -> bool:
        return len(self.gin_cards) >= _MANY_WAYS_TO_GIN

    @property
    def hopes(self) -> str:
        return (
            f"{counted(len(self.gin_cards), 'card')} would give you gin: {spaced(self.gin_cards)}"
        )

    def exercise(self, setting: str, answer: str, words: str) -> Exercise:
        loose = (*self.kept.unmatched, self.spare)
        return Exercise(
            f"{setting} Throwing {self.spare.label} leaves deadwood {self.kept.deadwood}. "
            "Knock, or play on?",
            [arranged_row("Your hand", replace(self.kept, unmatched=loose))],
            one_of([answer]),
            lambda _: words,
            [_KNOCK, _PLAY_ON],
        )


def when_to_knock(rng: Random, rules: Rules) -> Exercise | None:
    if (chance := _chance(rng, rules)) is None:
        return None
    if len(chance.kept.unmatched) >= 3 and not chance.gin_cards:
        stock, answer = FULL_STOCK - rng.randint(2, 3), _KNOCK
        words = (
            "The hand has hardly begun, so your opponent probably has plenty of deadwood, and no "
            "one card would give you gin. Knock before they catch up."
        )
    elif chance.is_near_gin and rng.random() < 0.4:
        stock, answer = rng.randint(16, 20), _PLAY_ON
        words = f"{chance.hopes}. With so many, it pays to wait for the bonus."
    elif chance.gin_cards and chance.kept.deadwood >= 8 and rng.random() < 0.4:
        stock, answer = rng.randint(8, 10), _PLAY_ON
        words = (
            "This late, your opponent is probably low too, so a knock on "
            f"{chance.kept.deadwood} is likely to be undercut. Play on, and get lower."
        )
    else:
        return None
    return chance.exercise(f"The stock has {stock} of its {FULL_STOCK} cards left.", answer, words)


def the_score(rng: Random, rules: Rules) -> Exercise | None:
    chance = _chance(rng, rules)
    if chance is None or not chance.is_near_gin or chance.kept.deadwood > 2:
        return None
    if rng.random() < 0.5:
        needed, answer = rng.randint(1, 2), _KNOCK
        words = (
            f"You need only {counted(needed, 'point')}, and a knock this low nearly always "
            "brings that. The bonus for gin would add nothing, so do not wait for it."
        )
    else:
        needed, answer = rules.gin_bonus + rng.randint(0, 1), _PLAY_ON
        words = (
            f"You need {needed} points. A knock seldom brings so many, but gin would win the "
            f"game, and {chance.hopes}."
        )
    mine, theirs = rules.game_points - needed, rules.game_points - rng.randint(10, 22)
    setting = (
        f"Mid-hand, you have {mine} points to their {theirs}, in a game to {rules.game_points}."
    )
    return chance.exercise(setting, answer, words)


def _chance(rng: Random, rules: Rules) -> _Chance | None:
    sizes, highest = rng.choice([([3, 4], 4), ([3, 3, 3], 2), ([3, 3, 3], 9)])
    hand = random_hand(rng, HAND_SIZE, sizes, highest_loose=highest)
    kept, useful = arrange(hand), completing_cards(hand)
    spare = rng.choice([card for card in DECK if card.points == 10])
    if not 0 < kept.deadwood <= rules.highest_knock or spare in hand + useful:
        return None
    return _Chance(kept, spare, [c for c in useful if not deadwood_after_drawing(hand, c)])
