"""Every card and figure in a reason is checked, by plain oracles that share no code with it.

A sentence that no claim here covers fails, and so does a claim that no position calls for.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

import ginlens
from ginlens.advice import Effort, advice_for
from ginlens.words.coach import NO_PLAIN_CAUSE
from ginlens.words.comparisons import Comparison
from ginlens.words.phrases import CARD_LABEL
from solver.advice.ranking import rank_moves
from solver.cards.card import DECK, Card, parse_cards
from solver.game.situation import Situation
from tests.support import least_deadwood, makes_meld, points

CARD = CARD_LABEL.pattern
SLOTS = {
    "card": (CARD, Card.parse),
    "cards": (
        rf"{CARD}(?:(?:,| or| and)? {CARD})*",
        lambda text: set(parse_cards(CARD_LABEL.findall(text))),
    ),
    "n": (r"[+-]?\d+(?:\.\d)?", float),
    "%": (r"(?:under |over )?[\d.]+%", lambda text: float(text.split()[-1][:-1]) / 100),
    "word": (r"\w+", str),
}
deadwood = cache(least_deadwood)


class Said:
    """A position, its advice, and the option that the words are about."""

    def __init__(self, seen, advice, option):
        self.seen, self.advice, self.option, self.best = seen, advice, option, advice.options[0]
        self.rules, self.held = advice.rules, frozenset(filter(None, [*seen.hand, seen.upcard]))
        self.unseen = set(DECK) - self.held - {*seen.discards, *seen.opponent_holds}
        self.knock, self.waiting = advice.knock_or_play_on or (None, None)
        self.theirs = [turn for turn in seen.turns if not turn.is_mine]

    def left(self, card):
        return deadwood(self.held - {card})

    def least(self):
        return min(self.left(card) for card in self.held - {self.seen.taken, self.seen.upcard})

    def knocks_on(self, count):
        legal = self.held - {self.seen.taken, self.seen.upcard}
        return count <= self.rules.highest_knock and count in map(self.left, legal)

    def kept(self, option):
        return self.held - {option.discard or self.seen.upcard}

    def after(self, option, card):
        hand = self.kept(option) | {card}
        return min(deadwood(hand - {gone}) for gone in hand)

    def reaching(self, option, goal):
        return sum(self.after(option, card) <= goal for card in option.improving)

    def ways(self, card, among):
        near = [o for o in among if o != card and (o.rank == card.rank or o.suit == card.suit)]
        return sum(makes_meld((card, *pair)) for pair in combinations(near, 2))

    def holding(self, cards):
        return sum(self.advice.opponent[card] for card in cards) / len(cards)

    def completes(self, cards, outs):
        return outs <= self.unseen and all(self.ways(out, cards) for out in outs)

    def is_combination(self, kind, cards):
        links = sum(could_meld(*pair) for pair in combinations(cards, 2))
        size = {"pair": 2, "triangle": 3}[kind]
        return len(cards) == size and links >= size - 1 and cards <= self.held


def could_meld(one, other):
    return one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)


def near(said, figure, by=0.011):
    return abs(said - figure) <= by


# fmt: off
CLAIMS = {
    "Discarding {card} leaves the least deadwood, {n}": lambda s, c, n: s.left(c) == n == s.least(),
    "Discarding {card} leaves less deadwood ({n})":
        lambda s, c, n: s.left(c) == n < s.best.deadwood,
    "Discarding {card} knocks with deadwood {n}":
        lambda s, c, n: s.left(c) == n <= s.rules.highest_knock,
    "The chance of an undercut is {%}": lambda s, p: near(p, s.option.undercut_chance),
    "Without {card}, every card is in a meld. Gin scores {n}":
        lambda s, c, n: s.left(c) == 0 and n == s.rules.gin_bonus,
    "You could show deadwood {n} instead": lambda s, n: s.least() <= n < s.option.deadwood,
    "Plays on with deadwood {n}": lambda s, n: n == s.left(s.option.discard),
    "Leaves deadwood {n}, and {n} card":
        lambda s, n, hopes: (n, hopes) == (s.left(s.option.discard), len(s.option.improving)),
    "breaks the {word} {cards}":
        lambda s, _, meld: makes_meld(meld) and s.option.discard in meld <= s.kept(s.best),
    "breaks up the {word} {cards}":
        lambda s, kind, cards: s.is_combination(kind, cards) and s.option.discard in cards,
    "Keep the {word} {cards}: {cards} would make it a meld":
        lambda s, kind, cards, outs: s.is_combination(kind, cards) and s.completes(cards, outs)
        and s.best.discard not in cards,
    "only the {word} {cards}, which waits for {cards}":
        lambda s, kind, cards, outs: s.is_combination(kind, cards) and s.completes(cards, outs)
        and s.seen.upcard in cards,
    "raise the cards to hope for from {n} to {n}":
        lambda s, a, b: len(s.advice.options[1].improving) == a < b == len(s.best.improving),
    "{card}, a high card": lambda s, c: c == s.option.discard and points([c]) > 5,
    "the cards to hope for from {n} to {n}":
        lambda s, a, b: len(s.best.improving) == a > b == len(s.option.improving),
    "cuts the cards that allow a knock from {n} to {n}":
        lambda s, a, b: a > b and [a, b] == [
            s.reaching(option, s.rules.highest_knock) for option in (s.best, s.option)],
    "cuts the cards that make gin from {n} to {n}":
        lambda s, a, b: s.reaching(s.best, 0) == a > b == s.reaching(s.option, 0),
    "leaves deadwood {n} instead of {n}":
        lambda s, a, b: s.left(s.option.discard) == a > b == s.left(s.best.discard),
    "{card}, a low card": lambda s, c: c == s.option.discard and points([c]) <= 4,
    "takes {card} out of a meld": lambda s, c: c == s.option.discard and s.ways(c, s.held),
    "keeps {cards}, for which {cards} {word} dead":
        lambda s, pair, dead, _: pair <= s.kept(s.option) and not dead & (s.unseen | s.held)
        and all(makes_meld({*pair, card}) for card in dead),
    "waits for {cards}, which the opponent is likelier to hold than {cards} ({%} against {%})":
        lambda s, own, other, a, b: a > b and near(a, s.holding(own)) and near(b, s.holding(other))
        and own <= set(s.option.improving) and other <= set(s.best.improving),
    "hopes for {cards} (deadwood {n} at best) instead of {cards} (deadwood {n})":
        lambda s, own, a, other, b: min(s.after(s.option, card) for card in own) == a
        > b == min(s.after(s.best, card) for card in other),
    "gives up {card}, with {n} {word} left to meld, for {card}, with {n}":
        lambda s, own, a, _, other, b: (own, other) == (s.option.discard, s.best.discard)
        and s.ways(own, s.unseen | s.held) == a > b == s.ways(other, s.unseen | s.held),
    "fit the opponent's hand ({%} against {%}":
        lambda s, a, b: a > b and near(a, s.option.danger) and near(b, s.best.danger),
    "{card} is a safe card, with a {%} risk":
        lambda s, c, p: c == s.best.discard and near(p, s.best.danger) and c in s.advice.safe,
    "they took {cards}":
        lambda s, cards: cards <= set(s.seen.opponent_holds)
        and all(could_meld(card, s.option.discard) for card in cards),
    "they threw {card}":
        lambda s, c: could_meld(c, s.best.discard) and any(t.threw == c for t in s.theirs),
    "they refused {card}":
        lambda s, c: could_meld(c, s.best.discard)
        and any(t.offered == c and not t.took for t in s.theirs),
    "{card} lies in the pile": lambda s, c: could_meld(c, s.best.discard) and c in s.seen.discards,
    "a card of every meld that {card} could be in":
        lambda s, c: not s.ways(c, s.unseen | set(s.seen.opponent_holds)),
    "Hope for {cards} and {n} more: {n} of the {n} cards":
        lambda s, cards, more, n, of: cards < set(s.best.improving)
        and (len(cards) + more, of) == (n, len(s.unseen)),
    "Hope for {cards}: {n} of the {n} cards":
        lambda s, cards, n, of: (n, of) == (len(cards), len(s.unseen)) and cards <= s.unseen
        and all(s.after(s.best, card) < s.best.deadwood for card in cards),
    "A knock needs {n} or less under {word} rules: {n} to go":
        lambda s, limit, _, n: limit == s.rules.highest_knock and limit + n == s.best.deadwood,
    "Deadwood {n} cannot knock under basic rules, which need {n}":
        lambda s, n, limit: (n, limit, s.rules.name) == (10, 9, "basic"),
    "you may knock on {n} or less": lambda s, n: n == s.rules.highest_knock,
    "The books would knock on {n}": lambda s, n: s.knocks_on(n) and s.knock.by_the_books,
    "You could knock on {n}": lambda s, n: s.knocks_on(n) and not s.knock.by_the_books,
    "That wins the hand {%} of the time, by about {n}, but the chance of an undercut is {%}, "
    "at a cost of about {n}":
        lambda s, wins, by, undercut, cost: near(wins + undercut, 1) and near(wins, s.knock.wins)
        and near(by, s.knock.wins_by, 0.6) and near(cost, s.knock.undercut_by, 0.6)
        and cost >= s.rules.undercut_bonus,
    "Playing on wins the hand {%} of the time, by about {n}, and loses it {%}":
        lambda s, wins, by, loses: near(wins, s.waiting.wins) and near(by, s.waiting.wins_by, 0.6)
        and near(loses, s.waiting.loses + s.waiting.undercut),
    "with its bonus of {n}": lambda s, n: n == s.rules.gin_bonus,
    "undercuts their knock in {%}": lambda s, p: 0.1 <= p <= s.waiting.wins + 0.011,
    "in {%} of hands": lambda s, p: p <= s.waiting.wins + 0.011,
    "a knock is worth {n} points, and playing on {n}":
        lambda s, a, b: (a, b) == (s.knock.expected_points, s.waiting.expected_points)
        and (a >= b if s.knock.suggested else a <= b),
    "is {%} after a knock, and {%} after":
        lambda s, a, b: near(a, s.knock.win_chance, 6e-4) and near(b, s.waiting.win_chance, 6e-4)
        and (a >= b if s.knock.suggested else a <= b),
    "You need {n} to win the game, and a knock scores that {%}":
        lambda s, n, p: s.seen.scores[0] + n == s.rules.game_points and p <= s.knock.wins + 0.011,
    "winning the game from {%} to {%}":
        lambda s, a, b: near(a, s.best.win_chance, 6e-4) and near(b, s.option.win_chance, 6e-4),
    "It costs about {n} points":
        lambda s, n: near(n, s.best.expected_points - s.option.expected_points),
    "goes into the {word} {cards}":
        lambda s, _, meld: makes_meld(meld) and s.seen.upcard in meld <= s.held,
    "can bring deadwood from {n} to {n}":
        lambda s, a, b: deadwood(frozenset(s.seen.hand)) == a > b == s.least(),
    "a draw that helps {%}":
        lambda s, p: near(p, len(s.advice.improvements) / len(s.unseen)),
    "{word} {card}, which": lambda s, _, c: c == s.seen.upcard,
    "^{card} ": lambda s, c: c in (s.seen.upcard, s.seen.taken),
}
# fmt: on


@cache
def pattern_of(claim):
    parts = re.split(r"\{(.*?)\}", claim.lstrip("^"))
    pieces = (f"({SLOTS[p][0]})" if n % 2 else re.escape(p) for n, p in enumerate(parts))
    return re.compile("^" * claim.startswith("^") + "".join(pieces)), parts[1::2]


def check(words, said):
    """Gives the claims that were made."""
    rest, made = words, []
    if close := re.fullmatch(r"It is too close to call: (.*) may be as good\.", words):
        cards = {option.discard for option in said.advice.options if option.too_close}
        assert cards
        assert set(parse_cards({*CARD_LABEL.findall(close[1])})) <= cards | {said.seen.upcard}
        return made
    for claim, holds in CLAIMS.items():
        pattern, slots = pattern_of(claim)
        for found in pattern.finditer(rest):
            values = [
                SLOTS[slot][1](text) for slot, text in zip(slots, found.groups(), strict=True)
            ]
            assert holds(said, *values), (found[0], words, said.seen)
            made.append(claim)
        rest = pattern.sub("_", rest)
    assert not re.search(r"[\d♣♦♥♠]", rest), f"nothing checks {rest!r}"
    return made


def sayings(seen, advice):
    for option in advice.options:
        yield option.why, Said(seen, advice, option)
    for reason in advice.reasons:
        option = advice.options[0]
        if rival := re.match(f"Discarding ({CARD}) leaves less", reason):
            option = next(o for o in advice.options if o.move == f"discards {Card.parse(rival[1])}")
        yield reason, Said(seen, advice, option)
    if advice.action == "discard":  # the finer faults too, which are seldom needed
        ranking = rank_moves(seen, Effort.NORMAL)
        for move, option in [*zip(ranking.moves, advice.options, strict=True)][1:6]:
            for fault in Comparison(move, ranking.moves[0], seen, ranking).finer_faults():
                yield fault, Said(seen, advice, option)


@pytest.fixture(scope="module")
def advised():
    """Hands of self-play, each move advised on the record or on some of its facts."""
    found, rng = [], Random(0)
    for seed in range(14):
        rules = ["standard", "basic", "classic"][seed % 3]
        game = ginlens.Game.new(rules=rules, scores=(rng.randrange(99), 50)).deal(seed)
        while game.turn:
            seen, advice = game.situation(), ginlens.advise(game)
            move = advice.move
            if seed % 2 and not seen.offer:
                seen = replace(seen, scores=None, turns=(), is_from_the_deal=False)
                advice = advice_for(seen, Effort.NORMAL)
            found.append((seen, advice))
            game = game.play(move)
    late = Situation(parse_cards("3S 4S 5S 9C 9D 9H JH QH KH 8D 7C"))
    for seen in replace(late, stock=6), replace(late, stock=24, scores=(95, 0)):
        found.append((seen, advice_for(seen, Effort.NORMAL)))
    return found


def test_each_statement_in_a_reason_is_true_of_its_hand(advised):
    made = Counter(
        claim
        for seen, advice in advised
        for words, said in sayings(seen, advice)
        for claim in check(words, said)
    )
    assert not set(CLAIMS) - set(made)


def test_nearly_every_worse_move_is_given_a_cause(advised):
    whys = [o.why for _, advice in advised for o in advice.options[1:3] if not o.too_close]
    assert len(whys) > 200
    assert sum(NO_PLAIN_CAUSE in why for why in whys) < 0.03 * len(whys)
