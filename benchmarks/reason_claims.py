"""Checks each statement in a reason, by brute force that shares no code with `ginlens.words`.

A claim holds when it is true of the position and bears on the move: each card that it cites has
to do with the moves compared, and each difference that it names favours the better move.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import Any

from ginlens.advice import Advice, Effort, Option, advice_for
from ginlens.rules_of_thumb import verdict_on
from solver.advice.ranking import rank_moves
from solver.cards.card import DECK, Card, parse_cards
from solver.game.situation import Situation

Cards = frozenset[Card]
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_LIST = rf"{CARD}(?:(?:,| or| and)? {CARD})*"
_NUMBER = re.compile(r"(?<![\d.])\d+(?:\.\d+)?(?![\d♣♦♥♠])|\b(?:one|two|three|four|five)\b")
_JOINING_WORDS = """
    _ Let Not knocking lets the hand end void
    Careful It Keep Knock Knocking Play Playing Then Do The and as because better but do is it
    knock not now on passes so takes up where which while would you playing score decides A a
"""


def is_meld(cards: Collection[Card]) -> bool:
    """Return whether the cards are a run or a set."""
    ranks = sorted(card.rank for card in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    is_run = in_a_row and len({card.suit for card in cards}) == 1
    return len(cards) >= 3 and (len(set(ranks)) == 1 or is_run)


@cache
def deadwood(cards: Cards) -> int:
    """Return the least deadwood, by trying every meld for the lowest card."""
    if not cards:
        return 0
    first = min(cards)
    near = [card for card in cards if card.rank == first.rank or card.suit == first.suit]
    groups = (g for size in (3, 4, 5) for g in combinations(near, size) if first in g)
    melded = (deadwood(cards.difference(group)) for group in groups if is_meld(group))
    return min([first.points + deadwood(cards - {first}), *melded])


def ways(card: Card, among: Iterable[Card]) -> int:
    """Count the pairs among some cards that meld with `card`."""
    near = [other for other in among if other != card and are_near(other, card)]
    return sum(is_meld((card, *pair)) for pair in combinations(near, 2))


def are_near(one: Card, other: Card) -> bool:
    """Return whether two cards could be in one meld of three."""
    return one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)


def numbers_in(sentence: str) -> int:
    """Count the numbers in a sentence, in figures or in words. A card is not one."""
    return len(_NUMBER.findall(sentence))


class Said:
    """A position, its advice, and the option that a sentence is about."""

    def __init__(self, seen: Situation, advice: Advice, option: Option) -> None:
        self.seen, self.advice, self.option, self.rules = seen, advice, option, seen.rules
        self.best, self.up = advice.options[0], seen.upcard
        self.hand = frozenset(filter(None, [*seen.hand, seen.upcard]))
        self.unseen = frozenset(DECK) - self.hand - {*seen.discards, *seen.opponent_holds}
        self.theirs = self.unseen | set(seen.opponent_holds)
        self.turns = [turn for turn in seen.turns if not turn.is_mine]
        self.playing_on = {o.discard: o for o in advice.options if o.action == "discard"}
        self.take = next((o for o in advice.options if o.action == "take"), self.best)
        self.sentence = ""

    @property
    def thrown(self) -> Any:
        """The discard of the best way to play on."""
        return next(iter(self.playing_on))

    @property
    def kept(self) -> list[Any]:
        """The discard that is being argued against, or else each one that the sentence names."""
        if self.option is not self.best:
            return [self.option.discard]
        return [card for card in cards_in(self.sentence) & self.hand if card != self.thrown]

    @property
    def knock(self) -> Any:
        """The forecast of the best knock, if the sentence is on that, and otherwise None."""
        choice = self.advice.knock_or_play_on
        knocks = [option for option in self.advice.options if option.action == "knock"]
        is_other = self.option in knocks[1:]
        return None if is_other or not choice else choice[0]

    @property
    def waiting(self) -> Any:
        """The same for the best way to play on."""
        choice = self.advice.knock_or_play_on
        is_other = self.option in [*self.playing_on.values()][1:]
        return None if is_other or not choice else choice[1]

    @property
    def undercut(self) -> Any:
        """The chance of an undercut for the knock that the sentence is about."""
        if self.option.undercut_chance is not None:
            return self.option.undercut_chance
        return self.knock.undercut if self.knock else self.take.undercut_chance

    def left(self, discard: Any) -> int:
        """The deadwood after a discard."""
        return deadwood(self.hand - {discard})

    def after(self, discard: Any, draw: Card) -> int:
        """The least deadwood after a discard, then a draw and the best discard."""
        cards = self.hand - {discard} | {draw}
        return min(deadwood(cards - {card}) for card in cards)

    def gin_draws(self, discard: Any) -> set[Card]:
        """The unseen cards that give gin after a discard."""
        ten = self.hand - {discard}
        return {c for c in self.unseen if ways(c, ten) and not self.after(discard, c)}

    def are_draws(self, said: Cards | int, real: set[Card]) -> bool:
        """Whether the cards that are named, or their number, are among the `real` ones."""
        return 0 < said <= len(real) if isinstance(said, int) else said <= real

    def melding_draws(self, group: Cards, discard: Any) -> set[Card]:
        """The draws that meld with a card of `group`, and lower the deadwood."""
        ten = self.hand - {discard}
        near = {c for c in self.unseen if ways(c, ten) and any(are_near(c, g) for g in group)}
        return {card for card in near if self.after(discard, card) < self.left(discard)}

    def chances(self, card: Card, discard: Card) -> int:
        """Count the draws that would meld a card with a loose one, after a discard."""
        ten = self.hand - {discard}
        loose = {c for c in ten - {card} if deadwood(ten - {c}) == deadwood(ten) - c.points}
        return sum(any(is_meld({card, mate, c}) for mate in loose) for c in self.unseen)

    def breaks_the_rule(self, option: Option) -> bool:
        """The lessons would make this move, and it is clearly not the best."""
        verdict = verdict_on(self.seen)
        is_taught = verdict is not None and verdict.action == option.action
        return is_taught and not option.too_close and option is not self.best

    def is_worth_keeping(self, group: Cards, outs: Cards | int, *, for_gin: bool = False) -> bool:
        """The group stays after the best discard, and a rival discard loses one of its draws."""
        real = self.gin_draws(self.thrown) if for_gin else self.melding_draws(group, self.thrown)
        named = real if isinstance(outs, int) else outs
        loses = any(
            self.after(rival, out) > self.after(self.thrown, out)
            or ways(out, self.hand - {rival}) < ways(out, self.hand - {self.thrown})
            for rival in self.kept
            if rival in group
            for out in named
        )
        return self.thrown not in group and self.are_draws(outs, real) and loses

    def is_safer(self, safe: Card, risky: Card) -> bool:
        """Whether `safe` is thrown, and `risky` is a kept card with a higher danger."""
        is_riskier = self.playing_on[risky].danger > self.playing_on[safe].danger
        return safe == self.thrown and risky in self.kept and is_riskier

    def is_clue_to_safety(self, clue: Card, safe: Card) -> bool:
        """Whether `safe` is thrown, and could meld with `clue`."""
        return safe == self.thrown and are_near(clue, safe)

    def has_fewer_ways(self, safe: Card) -> bool:
        """Whether the opponent could meld some kept card in more ways than `safe`."""
        return any(ways(safe, self.theirs) < ways(card, self.theirs) for card in self.kept)

    def is_loose_and_alone(self, card: Card) -> bool:
        """Whether `card` is the advised discard, the highest loose card, and has no partner."""
        loose = self.advice.unmatched
        is_highest = all(other.points <= card.points for other in loose)
        return (
            card == self.best.discard and is_highest and not any(are_near(card, o) for o in loose)
        )

    def waits_on_their_cards(self, card: Card, outs: Cards | int) -> bool:
        """The card waits for a draw that they hold three times in ten, or more."""
        held, real = self.advice.opponent, {c for c in self.unseen if are_near(c, card)}
        likeliest = max(held[c] for c in (real if isinstance(outs, int) else outs))
        return card == self.thrown and self.are_draws(outs, real) and likeliest >= 0.29

    def gives(self, card: Card, words: str) -> bool:
        """The ranking's own chance that the discard gives them gin, or a knock, is as said."""
        figure = "gives_gin" if "gin" in words else "gives_knock"
        moves = rank_moves(self.seen, Effort.NORMAL).moves
        chances = {move.discard: getattr(move, figure) for move in moves if not move.ends_hand}
        said = int(found[0]) / 100 if (found := re.search(r"\d+", words)) else 1
        is_worse = card in self.kept and chances[card] > chances[self.thrown]
        return is_worse and near(said, chances[card])

    def differs_without(self, scores: Any = None, **fields: Any) -> bool:
        """The advice is another move once the score, or these rules, are changed."""
        changed = replace(self.seen, rules=replace(self.rules, **fields))
        changed = replace(changed, scores=scores, boxes=(0, 0)) if scores else changed
        other = advice_for(changed, Effort.NORMAL)
        return other.lead != self.advice.lead


def cards_in(text: str) -> Cards:
    """Return the cards that a text names."""
    return frozenset(parse_cards(set(re.findall(CARD, text))))


def near(said: float, figure: float, by: float = 0.011) -> bool:
    """Return whether a rounded figure is the true one."""
    return abs(said - figure) <= by


def loses(choice: Any) -> float:
    """Return the chance that a way of going on loses the hand."""
    return float(choice.loses + choice.undercut)


_SLOTS: dict[str, tuple[str, Callable[[str], object]]] = {
    "card": (CARD, Card.parse),
    "cards": (_LIST, cards_in),
    "outs": (rf"{_LIST}|any of \d+ cards", lambda text: cards_in(text) or int(text.split()[2])),
    "n": (r"[+-]?\d+(?:\.\d)?", float),
    "%": (r"(?:under |over )?[\d.]+%", lambda text: float(text.split()[-1][:-1]) / 100),
    "word": (r"\w+", str),
    "rest": (r"[^.]*", str),
}

# fmt: off
CLAIMS: dict[str, Callable[..., object]] = {
    # What decides the move, and the rule of thumb.
    "Play {rest} a shutout: without its bonus, {rest} would be better":
        lambda s, aim, _: s.seen.scores[aim == "for"] == 0
        and s.differs_without(shutout_bonus=0, shutout_doubles=False),
    "A shutout is at stake: without its bonus, {rest} would be better":
        lambda s, _: s.differs_without(shutout_bonus=0, shutout_doubles=False),
    "The extra boxes decide it: without them, {rest} would be better":
        lambda s, _: s.differs_without(gin_boxes=0, undercut_boxes=0),
    "The box, your bonus for each hand won, decides it: without it, {rest} would be better":
        lambda s, _: s.differs_without(hand_bonus=0),
    "The score decides it: {rest}": lambda s, _: s.differs_without(scores=(0, 0)),
    "This is an exception to the rule of thumb, which is to {rest}":
        lambda s, _: any(map(s.breaks_the_rule, s.advice.options)),
    "(an exception to the rule of thumb)": lambda s: s.breaks_the_rule(s.option),
    "It is too close to call: {rest} may be as good":
        lambda s, names: any(o.too_close for o in s.advice.options)
        and cards_in(names) <= {s.up, *(o.discard for o in s.advice.options if o.too_close)},
    "It is about as good as {rest}":
        lambda s, name: s.option.too_close and cards_in(name) <= {s.up, s.best.discard},
    "Discarding {card}{rest} is about as good as discarding {card}{rest}":
        lambda s, a, _, b, __: a == s.best.discard and s.playing_on[b].too_close,
    "{rest} is forecast to do {word} than {rest}, for no single reason": lambda *_: True,
    # Discards: the cards kept.
    "{card} has no partner, and is your highest loose card": lambda s, c: s.is_loose_and_alone(c),
    "{card} has no partner, and none of your loose cards counts more":
        lambda s, c: s.is_loose_and_alone(c),
    "Keep {cards}: {outs} would give you gin":
        lambda s, group, outs: s.is_worth_keeping(group, outs, for_gin=True),
    "breaks up {cards}, where {outs} would give you gin":
        lambda s, group, outs: s.is_worth_keeping(group, outs, for_gin=True),
    "Throw {card} rather than {card}, so that {outs} would give you gin":
        lambda s, a, b, outs: a == s.thrown and s.are_draws(outs, s.gin_draws(a) - s.gin_draws(b)),
    "leaves fewer ways to gin: {outs} would no longer do it":
        lambda s, outs: s.are_draws(outs, s.gin_draws(s.thrown) - s.gin_draws(s.option.discard)),
    "Keep {cards}: {outs} would make a {word}": lambda s, g, outs, _: s.is_worth_keeping(g, outs),
    "{word} up {cards}, where {outs} would make a {word}":
        lambda s, _, group, outs, __: s.is_worth_keeping(group, outs),
    "and {card} has fewer chances":
        lambda s, c: c == s.thrown and any(
            s.chances(c, rival) < s.chances(rival, c) for rival in s.kept),
    "Give up on {cards}: {cards} {word} already in the pile":
        lambda s, pair, dead, _: s.thrown in pair and dead <= set(s.seen.discards)
        and all(is_meld(pair | {card}) for card in dead),
    "keeps {cards} together, though {cards} {word} already in the pile":
        lambda s, pair, dead, _: s.thrown in pair and s.option.discard not in pair
        and dead <= set(s.seen.discards) and all(is_meld(pair | {card}) for card in dead),
    "Give up {card}: it needs {outs}, which they may well be holding":
        lambda s, c, outs: s.waits_on_their_cards(c, outs),
    "keeps {card}, but that needs {outs}, which they may well be holding":
        lambda s, c, outs: s.waits_on_their_cards(c, outs),
    "a meld with {card} would clear more deadwood than a meld with {card}":
        lambda s, a, b: b == s.thrown
        and max(s.left(b) - s.after(b, c) for c in s.melding_draws({a}, b))
        > min(s.left(a) - s.after(a, c) for c in s.melding_draws({b}, a)),
    "Keep {card}: it has more ways left to join a meld than {card}":
        lambda s, a, b: b == s.thrown and ways(a, s.unseen | s.hand) > ways(b, s.unseen | s.hand),
    "gives up {card}, which has more ways left to join a meld than {card}":
        lambda s, a, b: b == s.thrown and ways(a, s.unseen | s.hand) > ways(b, s.unseen | s.hand),
    "gives up {card}, though": lambda s, c: c == s.option.discard,
    "Throwing {card} leaves {n} less deadwood than throwing {card}":
        lambda s, a, n, b: a == s.thrown and s.left(b) - s.left(a) == n > 0,
    "leaves {n} more deadwood than throwing {card}":
        lambda s, n, c: c == s.thrown and s.left(s.option.discard) - s.left(c) == n > 0,
    "breaks the {word} {cards}":
        lambda s, _, meld: is_meld(meld) and s.option.discard in meld and s.thrown not in meld
        and s.left(s.option.discard) > s.left(s.thrown),
    "takes {card} out of the {word} {cards}":
        lambda s, c, _, meld: is_meld(meld) and c == s.option.discard in meld
        and s.left(c) > s.left(s.thrown),
    "Keep {card}: it is in the {word} {cards}":
        lambda s, c, _, meld: is_meld(meld) and c in meld and s.left(c) > s.left(s.thrown),
    "You can spare {card}: {cards} is a meld without it":
        lambda s, c, meld: c == s.best.discard and is_meld(meld) and is_meld(meld | {c}),
    # Discards: the card given.
    "{card} is safer to throw than {card}": lambda s, a, b: s.is_safer(a, b),
    "{card} is riskier to throw than {card}": lambda s, b, a: s.is_safer(a, b),
    "Keep {card}: they hold {cards}, so it is riskier to throw than {card}":
        lambda s, b, held, a: s.is_safer(a, b) and held <= set(s.seen.opponent_holds)
        and all(are_near(card, b) for card in held),
    "they hold {cards}":
        lambda s, held: held <= set(s.seen.opponent_holds)
        and all(are_near(card, s.option.discard) for card in held),
    "they threw {card}, so they are less likely to want {card}":
        lambda s, clue, c: s.is_clue_to_safety(clue, c) and any(t.threw == clue for t in s.turns),
    "they did not take {card}, so they are less likely to want {card}":
        lambda s, clue, c: s.is_clue_to_safety(clue, c)
        and any(t.offered == clue and t.took is False for t in s.turns),
    "the pile has {cards}, so they have fewer ways to meld {card}":
        lambda s, clues, c: clues <= set(s.seen.discards) and s.has_fewer_ways(c)
        and all(s.is_clue_to_safety(clue, c) for clue in clues),
    "you hold {cards}, so they have fewer ways to meld {card}":
        lambda s, clues, c: clues <= s.hand and s.has_fewer_ways(c)
        and all(s.is_clue_to_safety(clue, c) for clue in clues),
    "they have fewer ways to meld {card}": lambda s, c: c == s.thrown and s.has_fewer_ways(c),
    "they cannot have the cards to meld {card}":
        lambda s, c: c == s.thrown and not ways(c, s.theirs),
    "the chance that {card} fits their hand is {%}":
        lambda s, c, p: near(p, s.playing_on.get(c, s.option).danger),
    "{card}{rest} would make a meld with their {cards}":
        lambda s, c, _, pair: pair <= set(s.seen.opponent_holds) and is_meld(pair | {c}),
    "Keep {card}: they could take it and {rest}": lambda s, c, words: s.gives(c, words),
    "They could take {card} and {rest}": lambda s, c, words: s.gives(c, words),
    "Keep {card}:": lambda s, c: c in s.kept,
    # Knocking.
    "Without {card}, every card is in a meld: that is gin": lambda s, c: s.left(c) == 0,
    "Gin scores {n} plus their deadwood{rest}": lambda s, n, _: n == s.rules.gin_bonus,
    "You could go gin now, but the forecast is better without it":
        lambda s: s.best.action != "gin" and any(o.deadwood == 0 for o in s.advice.options),
    "You took the last discard, so you must knock": lambda s: s.seen.must_knock,
    "You may take the last discard only to knock, and it does not let you":
        lambda s: min(map(s.left, s.hand - {s.up})) > s.rules.highest_knock,
    "Every card is in a meld, with nothing to discard: that is big gin":
        lambda s: s.rules.big_gin and deadwood(s.hand) == 0,
    "It scores {n} plus their deadwood{rest}": lambda s, n, _: n == s.rules.big_gin_bonus,
    "It scores less than {rest}": lambda s, _: s.option.expected_points < s.best.expected_points,
    "passes up gin": lambda s: s.best.deadwood == 0 and s.option.action != "gin",
    "Lay down {cards}":
        lambda s, melded: deadwood(melded) == 0 and s.best.discard not in melded
        and sum(c.points for c in s.hand - melded - {s.best.discard}) == s.best.deadwood,
    "Other melds leave the same deadwood, but these give them less room to lay off":
        lambda s: s.best.deadwood > 0,
    "shows {n} more deadwood than knocking with {card}":
        lambda s, n, c: c == s.best.discard and s.left(s.option.discard) - s.left(c) == n > 0,
    "would let them lay off {cards}":
        lambda s, cards: cards <= s.theirs
        and all(ways(card, s.hand - {s.option.discard}) for card in cards),
    "{outs} would give you gin, which scores more than a knock":
        lambda s, outs: s.are_draws(outs, s.gin_draws(s.best.discard or s.up)),
    "you go on to gin {%} of the time, which scores more than a knock":
        lambda s, p: p > 0 and (not s.waiting or p <= s.waiting.wins + 0.011),
    "they may knock first, and you undercut them {%} of the time":
        lambda s, p: p > 0 and (not s.waiting or p <= s.waiting.wins + 0.011),
    "a later knock should score more": lambda s: s.best.undercut_chance is None,
    "would be undercut for certain": lambda s: s.undercut == 1,
    "would be undercut {%} of the time": lambda s, p: near(p, s.undercut) and s.undercut > 0,
    "this is your last turn, and a knock wins the hand {%} of the time":
        lambda s, p: s.seen.stock == 2 and near(p, 1 - s.best.undercut_chance),
    "a knock that wins brings about {n}, and waiting would add too little":
        lambda s, n: near(n, s.knock.wins_by, 0.6),
    "playing on ends with no score {%} of the time":
        lambda s, p: not s.waiting or near(p, s.waiting.void),
    "a knock nearly always wins": lambda s: s.best.undercut_chance <= 0.051,
    "the last draw is theirs": lambda s: s.seen.stock == 3,
    "gin may not come in time": lambda s: s.best.undercut_chance is not None,
    "no draw gives you gin yet":
        lambda s: s.up or not s.gin_draws(s.thrown if s.option is s.best else s.option.discard),
    "playing on loses the hand {%} of the time":
        lambda s, p: p >= s.best.undercut_chance - 0.006
        and (not s.waiting or near(p, loses(s.waiting))),
    "A knock on {n}": lambda s, n: n == (s.knock or s.option).deadwood <= s.rules.highest_knock,
    "Playing on wins the hand {%} of the time{rest}, and loses it {%} of the time":
        lambda s, wins, _, p: near(wins, s.advice.knock_or_play_on[1].wins)
        and near(p, loses(s.advice.knock_or_play_on[1])),
    "wins the hand {%} of the time, by about {n}":
        lambda s, p, n: near(p, 1 - s.undercut) and (not s.knock or near(n, s.knock.wins_by, 0.6)),
    "is undercut {%} of the time, for about {n}":
        lambda s, p, n: near(p, s.undercut) and n >= s.rules.undercut_bonus,
    "Your chance of winning the game is {%} if you knock, and {%} if you do not":
        lambda s, a, b: (a >= b if s.best.undercut_chance is not None else a <= b)
        and near(max(a, b), s.best.win_chance, 6e-4),
    "On average {rest} {n} if you knock, and {n} if you do not":
        lambda s, _, a, b: (a >= b if s.best.undercut_chance is not None else a <= b)
        and max(a, b) in (s.best.final_margin, s.best.expected_points),
    # The upcard.
    "gives you gin": lambda s: s.left(s.take.discard) == 0,
    "gives you more ways to gin: {outs} would then do it":
        lambda s, outs: s.are_draws(outs, s.gin_draws(s.take.discard) - s.gin_draws(s.up)),
    "makes the {word} {cards}":
        lambda s, _, meld: is_meld(meld) and s.up in meld and meld <= s.hand - {s.take.discard},
    "adds to the {word} {cards}":
        lambda s, _, meld: is_meld(meld) and is_meld(meld | {s.up}) and s.take.discard not in meld,
    "lets you knock with deadwood {n}":
        lambda s, n: n == s.left(s.take.discard) <= s.rules.highest_knock,
    "would let you knock": lambda s: s.left(s.take.discard) <= s.rules.highest_knock,
    "goes with your {cards}: {outs} would then make a {word}":
        lambda s, mates, outs, _: s.take.discard not in mates and s.are_draws(
            outs, {c for c in s.unseen if any(is_meld({c, s.up, mate}) for mate in mates)}),
    "can replace {card}": lambda s, c: c == s.take.discard,
    "{word} your deadwood by {rest}":
        lambda s, _, text: int(re.findall(r"\d+", text)[0])
        == s.left(s.up) - s.left(s.take.discard) > 0,
    "has more ways left to join a meld than {card}":
        lambda s, c: c == s.take.discard
        and ways(s.up, s.unseen | s.hand) > ways(c, s.unseen | s.hand),
    "spares you the last draw, and leaves it to them": lambda s: s.seen.stock == 3,
    "makes no meld": lambda s: not ways(s.up, s.hand),
    "melds only by breaking the {word} {cards}":
        lambda s, _, meld: is_meld(meld) and ways(s.up, s.hand) > ways(s.up, s.hand - meld),
    "would go into a meld": lambda s: ways(s.up, s.hand),
    "would not lower your deadwood": lambda s: min(map(s.left, s.seen.hand)) >= s.left(s.up),
    "saves at most {n} deadwood, and {rest}":
        lambda s, n, _: n == s.left(s.up) - min(map(s.left, s.seen.hand)) > 0,
    "you would then have to risk {card}": lambda s, c: c == s.take.discard and s.take.danger > 0.24,
    "you would then break up {cards}": lambda s, group: s.take.discard in group,
    "{outs} would no longer give you gin":
        lambda s, outs: s.are_draws(outs, s.gin_draws(s.up) - s.gin_draws(s.take.discard)),
    "the stock may bring {outs} for gin": lambda s, outs: s.are_draws(outs, s.gin_draws(s.up)),
    "the stock may bring a card that does": lambda s: s.melding_draws(s.hand, s.up),
    "the stock may bring a better card": lambda s: s.best.action == "draw",
    "taking it would show them a card of yours": lambda s: s.best.action == "pass",
    "would only bring the same position round again":
        lambda s: any(t.is_mine and t.took and t.offered == s.up for t in s.seen.turns),
    "would leave them the last draw, while drawing it yourself makes the hand void":
        lambda s: s.seen.stock == 3 and s.best.expected_points == 0,
    "If you pass, {rest}": lambda s, _: s.best.action == "pass",
    "You both passed the first upcard, so you must draw from the stock":
        lambda s: [turn.is_pass for turn in s.seen.turns] == [True, True],
    # What is left to do.
    "Hope for {cards} and {n} more: {n} of the {n} cards that you have not seen":
        lambda s, cards, more, n, of: cards < set(s.best.improving)
        and (len(cards) + more, of) == (n, len(s.unseen)),
    "Hope for {cards}: {n} of the {n} cards that you have not seen":
        lambda s, cards, n, of: (n, of) == (len(cards), len(s.unseen)) and cards <= s.unseen
        and all(s.after(s.best.discard or s.up, card) < s.best.deadwood for card in cards),
    "No single card would add to your melds and lower the deadwood": lambda s: not s.best.improving,
    "Under {rest} a knock needs {rest}: {n} to go":
        lambda s, _, __, n: s.rules.highest_knock + n == s.best.deadwood,
    "Deadwood {n} cannot knock under {rest}. It could under standard rules, which most tables play":
        lambda s, n, _: n == s.best.deadwood == 10 == s.rules.highest_knock + 1,
    "You have just taken {card}, so you may not discard it": lambda s, c: c == s.seen.taken,
    "The next card drawn from the stock is the last": lambda s: s.seen.stock == 3,
    "The stock has run out, so without a knock the hand is void: nobody scores":
        lambda s: s.seen.stock == 2,
    "So few cards are left that the hand should end void, with no score":
        lambda s: s.seen.stock <= 10 and s.best.expected_points == 0,
    "{card}": lambda s, c: c == s.up,
}
# fmt: on


@cache
def _pattern_of(claim: str) -> tuple[re.Pattern[str], list[str]]:
    parts = re.split(r"\{(.*?)\}", claim)
    pieces = (f"({_SLOTS[p][0]})" if n % 2 else re.escape(p) for n, p in enumerate(parts))
    return re.compile("".join(pieces)), parts[1::2]


def checked(sentence: str, said: Said) -> dict[str, bool]:
    """Return each claim that a sentence makes, and whether it holds.

    Words that no claim covers count as a claim that fails.
    """
    made: dict[str, bool] = {}
    rest = said.sentence = sentence
    for claim, holds in CLAIMS.items():
        pattern, slots = _pattern_of(claim)
        for found in pattern.finditer(rest):
            texts = zip(slots, found.groups(), strict=True)
            is_true = holds(said, *(_SLOTS[slot][1](text) for slot, text in texts))
            made[claim] = made.get(claim, True) and bool(is_true)
        rest = pattern.sub("_", rest)
    if set(re.findall(r"\w+", rest)) - set(_JOINING_WORDS.split()):
        made[f"nothing checks {rest!r}"] = False
    return made
