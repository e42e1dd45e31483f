"""Exercises on knocking, gin and the score. Each gives None when its cards fell unsuitably."""

from dataclasses import replace
from random import Random

from ginlens.learn.exercise import Exercise, Row, all_of, arranged_rows, numbers_around, one_of
from ginlens.result import spelled_out
from ginlens.words.phrases import deadwood_sum, listed, spaced
from solver.cards.card import DECK
from solver.cards.examples import random_hand
from solver.cards.melds import Arrangement, after_each_discard, arrange
from solver.game.rules import PRESETS, Rules
from solver.game.scoring import Showdown, show_down
from solver.game.situation import HAND_SIZE


def knock(rng: Random, rules: Rules) -> Exercise | None:
    hand = random_hand(rng, HAND_SIZE + 1, rng.choice([[3, 4], [4, 4], [3, 3, 3], [3, 3, 4]]))
    card, kept = min(after_each_discard(hand).items(), key=lambda entry: entry[1].deadwood)
    limit = rules.highest_knock
    if abs(kept.deadwood - limit) > 3:
        return None
    can = kept.deadwood <= limit
    return Exercise(
        "You have drawn. After your best discard, can you knock?",
        [Row("Your hand", hand)],
        one_of(["Yes" if can else "No"]),
        f"Discarding {card.label} leaves deadwood {deadwood_sum(kept.unmatched)}, which is "
        f"{'within' if can else 'over'} the limit of {limit}.",
        ["Yes", "No"],
    )


def gin(rng: Random, rules: Rules) -> Exercise:
    hand = random_hand(rng, HAND_SIZE + 1, rng.choice([[3, 3, 4], [3, 3, 4], [5, 5], [6, 4]]))
    after = after_each_discard(hand)
    winners = [card for card in hand if not after[card].deadwood]
    return Exercise(
        "You can go gin. Tap the card to discard.",
        [Row("Your hand", hand, True)],
        one_of(winners),
        f"Without {winners[0].label}, the melds {', '.join(map(spaced, after[winners[0]].melds))} "
        "hold every card.",
        why_not={
            str(card): f"Discarding {card.label} leaves deadwood {kept.deadwood}."
            for card, kept in after.items()
        },
    )


def lay_off(rng: Random, rules: Rules) -> Exercise | None:
    note = ""
    if rules.knock_limit == 0:
        rules = PRESETS["standard"]
        note = "Your rules allow only gin, so this is under standard rules. "
    if (dealt := _showdown(rng, rules)) is None:
        return None
    showdown, defender = dealt
    laid = showdown.layoffs
    # Only where no meld of the defender's has to be broken up, so that one answer is right.
    if not laid or defender.melds != showdown.defender.melds:
        return None
    own, left = showdown.knocker.deadwood, showdown.defender.deadwood
    explanation = (
        f"You lay off {listed(laid, 'and')}, which leaves you {left} against the knocker's {own}. "
        + ("The knock stands." if showdown.knocker_wins else "That is an undercut: you win.")
    )
    taps = rng.random() < 0.6
    rows = arranged_rows(showdown.knocker, "knocker's") + arranged_rows(
        defender, "your", tappable=taps
    )
    if taps:
        prompt = f"{note}Your opponent has knocked. Tap every card that you can lay off."
        return Exercise(prompt, rows, [all_of(laid)], explanation, several=True)
    prompt = f"{note}Your opponent has knocked. After laying off, do you undercut them?"
    answer = "No" if showdown.knocker_wins else "Yes"
    return Exercise(prompt, rows, one_of([answer]), explanation, ["Yes", "No"])


def scoring(rng: Random, rules: Rules) -> Exercise | None:
    if (dealt := _showdown(rng, rules)) is None or dealt[0].layoffs:
        return None
    showdown = dealt[0]
    own, theirs = showdown.knocker.deadwood, showdown.defender.deadwood
    winner = "knocker" if showdown.knocker_wins else "defender"
    return Exercise(
        f"The knocker has deadwood {own} and the defender {theirs}. What does the winner score?",
        arranged_rows(showdown.knocker, "knocker's")
        + arranged_rows(showdown.defender, "defender's"),
        one_of([showdown.points]),
        f"The {winner} wins. {spelled_out(showdown)}.",
        numbers_around(
            showdown.points, rng, abs(own - theirs), own + theirs, theirs + rules.gin_bonus
        ),
    )


def with_first_upcard(rules: Rules, rng: Random) -> Rules:
    """Where the first upcard sets the knock, one that leaves room for a knock."""
    if rules.knock_limit is not None:
        return rules
    return replace(rules, first_upcard=rng.choice([card for card in DECK if card.points >= 5]))


def _showdown(rng: Random, rules: Rules) -> tuple[Showdown, Arrangement] | None:
    """With the defender's hand as it was before laying off."""
    knocker = random_hand(
        rng, HAND_SIZE, rng.choice([[3, 3, 3], [4, 4], [3, 4], [3, 3, 4]]), highest_loose=7
    )
    if arrange(knocker).deadwood > rules.highest_knock:
        return None
    sizes, highest = rng.choice([([3, 3], 13), ([3, 4], 13), ([3, 4], 4), ([3, 3, 3], 6)])
    defender = random_hand(rng, HAND_SIZE, sizes, highest_loose=highest, without=knocker)
    return show_down(knocker, defender, rules), arrange(defender)
