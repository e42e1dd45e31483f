"""Explains why one discard is better than another.

The forecast gap between two discards has two parts: the ten cards kept, and the card given to the
opponent. Each part is put down to a difference that is really there and that favours the better
move. The causes come largest first.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginlens.rules_of_thumb import partners
from ginlens.words import danger
from ginlens.words.hopes import Hopes, any_of, hopes_of, kind_of_meld, more_ways, still_to_come
from ginlens.words.phrases import chance, listed, meld_name, spaced
from solver.advice.moves import Candidate
from solver.advice.ranking import Ranking
from solver.cards.bits import bit_of, ways_to_meld
from solver.cards.card import Card
from solver.cards.melds import completing_cards, is_meld
from solver.game.situation import Situation

_POINTS_PER_DEADWOOD = 0.2  # what a point of deadwood kept usually costs in the forecast
_MAX_POINTS_PER_DEADWOOD = 0.4  # and the most that it can explain
_MIN_SHARE = 0.25  # of the gap, for a cause to be named
_MAX_POINTS_PER_GIFT = 30  # the most that it costs to hand them a meld, and again for gin
_MIN_CHANCE_GAP = 0.02  # between two discards' chances of helping the opponent
_MIN_HELD_GAP = 0.08  # between the chances that the opponent holds the cards waited for
_MIN_LIKELY_HELD = 0.3


class Wording(NamedTuple):
    """One cause, said for the better move and against the worse."""

    for_better: str
    against_worse: str


class _Group(NamedTuple):
    """Loose cards that belong together, and the draws that would meld them."""

    cards: list[Card]
    outs: list[Card]


def causes(
    better: Candidate, worse: Candidate, ranking: Ranking, situation: Situation
) -> list[Wording]:
    """Return what makes one discard better than another, the largest cause first."""
    sized = _Comparison(better, worse, ranking, situation).sized_causes()
    least = _MIN_SHARE * (better.utility - worse.utility)
    return [wording for size, wording in sorted(sized, reverse=True) if size > least]


def plain_case(move: Candidate) -> str:
    """Describe a discard that counts the most of the loose cards and has no partner, else ""."""
    card, loose = move.discard, move.kept.unmatched
    if card is None or any(other.points > card.points for other in loose):
        return ""
    melds_now = ways_to_meld(bit_of(card), sum(move.melding))
    if melds_now or any(completing_cards((card, other)) for other in loose):
        return ""
    if any(other.points == card.points for other in loose):
        return f"{card.label} has no partner, and none of your loose cards counts more."
    return f"{card.label} has no partner, and is your highest loose card."


def spare_card(move: Candidate) -> str:
    """Say that the discard comes from a meld that is long enough without it, or return ""."""
    for meld in move.kept.melds:
        if move.discard and is_meld((*meld, move.discard)) and move.kept.unmatched:
            return f"You can spare {move.discard.label}: {spaced(meld)} is a meld without it."
    return ""


def _help_given(move: Candidate) -> float:
    """Return the chance that the opponent can use the discard, counting a gin twice."""
    return max(move.danger, move.gives_knock) + move.gives_gin


class _Comparison:
    """`better` throws `thrown` and keeps `kept`. `worse` does the opposite."""

    def __init__(
        self, better: Candidate, worse: Candidate, ranking: Ranking, situation: Situation
    ) -> None:
        assert better.discard
        assert worse.discard
        self.better, self.worse, self.situation, self.held = better, worse, situation, ranking.held
        self.thrown, self.kept = better.discard, worse.discard

    def sized_causes(self) -> Iterator[tuple[float, Wording]]:
        """Yield each cause with the points of the gap that it accounts for."""
        better, worse = self.better, self.worse
        gap, saved = better.utility - worse.utility, worse.deadwood - better.deadwood
        is_ending = self.situation.is_last_turn or self.situation.has_one_draw_left
        hand_gap = 0.0 if is_ending else better.hand_value - worse.hand_value
        risk_gap, by_deadwood = 0.0, _MAX_POINTS_PER_DEADWOOD * max(saved, 0)
        if risk := next(self._risks(), None):
            gifts = _help_given(worse) - _help_given(better)
            risk_gap = min(gap - hand_gap, _MAX_POINTS_PER_GIFT * gifts)
            hand_gap = gap - risk_gap
            yield risk_gap, risk
        if is_ending:  # no draw is left to hope for, and only the deadwood matters
            if saved > 0 and not self.situation.is_last_turn:
                yield min(by_deadwood, gap - risk_gap), self._deadwood()
            return
        if saved > 0 and (meld := self._broken_meld()):
            yield hand_gap, meld
        elif draws := next(self._draws(), None):
            yield hand_gap - _POINTS_PER_DEADWOOD * saved, draws
            if saved > 0:
                yield min(_POINTS_PER_DEADWOOD * saved, hand_gap), self._deadwood()
        else:
            if saved > 0:
                yield min(by_deadwood, hand_gap), self._deadwood()
            if later := self._later_draws():
                yield hand_gap - by_deadwood, later

    def _risks(self) -> Iterator[Wording]:
        """Yield the ways in which `kept` would help the opponent more, the gravest first."""
        better, worse, situation = self.better, self.worse, self.situation
        safe, risky = self.thrown.label, self.kept.label
        more_melds = worse.danger - better.danger
        for goal, likely, less in (
            ("go gin", worse.gives_gin, better.gives_gin),
            ("knock", worse.gives_knock, better.gives_knock),
        ):
            if likely - less >= max(2 * _MIN_CHANCE_GAP, more_melds / 2):
                odds = f" {chance(likely)} of the time" * (likely < 1)
                yield Wording(
                    f"Keep {risky}: they could take it and {goal}{odds}.",
                    f"They could take {risky} and {goal}{odds}.",
                )
        if more_melds < _MIN_CHANCE_GAP:
            return
        if clue := danger.certain_meld(self.kept, situation):
            yield Wording(f"Keep {risky}: it {clue}.", f"{risky} {clue}.")
        if clue := danger.why_wanted(self.kept, situation):
            yield Wording(
                f"Keep {risky}: {clue}, so it is riskier to throw than {safe}.",
                f"{risky} is riskier to throw than {safe}: {clue}.",
            )
        clue = danger.why_safer(self.thrown, self.kept, situation)
        clue = clue or danger.chance_of_fitting(self.kept, worse.danger)
        yield Wording(
            f"{safe} is safer to throw than {risky}: {clue}.",
            f"{risky} is riskier to throw than {safe}: {clue}.",
        )

    def _broken_meld(self) -> Wording | None:
        """Name the meld that `kept` is in, if it is in one."""
        meld = next((meld for meld in self.better.kept.melds if self.kept in meld), None)
        if meld is None:
            return None
        is_lost = any(card in self.worse.kept.unmatched for card in meld)
        harm = "breaks" if is_lost else f"takes {self.kept.label} out of"
        return Wording(
            f"Keep {self.kept.label}: it is in {meld_name(meld)}.", f"It {harm} {meld_name(meld)}."
        )

    def _deadwood(self) -> Wording:
        """Say how much less deadwood `better` leaves."""
        thrown, kept = self.thrown.label, self.kept.label
        saved = self.worse.deadwood - self.better.deadwood
        return Wording(
            f"Throwing {thrown} leaves {saved} less deadwood than throwing {kept}.",
            f"It leaves {saved} more deadwood than throwing {thrown}.",
        )

    def _draws(self) -> Iterator[Wording]:
        """Yield the ways in which the next draw is more promising after `better`."""
        mine, other = hopes_of(self.better), hopes_of(self.worse)
        if self._are_more(mine.for_gin, other.for_gin):
            yield self._gin_draws(
                [card for card in mine.for_gin if card not in other.for_gin], mine.for_gin
            )
        gained = self._draws_for(self.kept, mine, other)
        lost = self._draws_for(self.thrown, other, mine)
        if not gained:
            return
        if self._are_more(gained, lost):
            yield from self._dead_cards() if lost else ()
            yield self._melding_draws(gained, [*mine.savings])
        if not lost:
            return
        thrown, kept = self.thrown.label, self.kept.label
        if self._mean_held(lost) >= max(_MIN_LIKELY_HELD, self._mean_held(gained) + _MIN_HELD_GAP):
            clue = f"needs {any_of(lost)}, which they may well be holding"
            yield Wording(f"Give up {thrown}: it {clue}.", f"It keeps {thrown}, but that {clue}.")
        if min(mine.savings[card] for card in gained) > max(other.savings[card] for card in lost):
            clue = f"a meld with {kept} would clear more deadwood than a meld with {thrown}"
            yield Wording(f"Keep {kept}: {clue}.", f"It gives up {kept}, though {clue}.")

    def _draws_for(self, card: Card, having: Hopes, lacking: Hopes) -> list[Card]:
        """Return the draws that would meld with `card`, and do more for a hand that has it."""
        only = [d for d, saving in having.savings.items() if saving > lacking.savings.get(d, 0)]
        only = [draw for draw in only if having.after(draw) < lacking.after(draw)]
        found = partners(card, self.situation.hand, only)
        return sorted({draw for draws in found.values() for draw in draws})

    def _gin_draws(self, gained: list[Card], every: Sequence[Card]) -> Wording:
        """Name the draws for gin. Of `every` one after `better`, only `gained` need `kept`."""
        if group := self._group(gained, every):
            cards, outs = spaced(group.cards), any_of(group.outs)
            return Wording(
                f"Keep {cards}: {outs} would give you gin.",
                f"It breaks up {cards}, where {outs} would give you gin.",
            )
        thrown, kept, outs = self.thrown.label, self.kept.label, any_of(gained)
        return Wording(
            f"Throw {thrown} rather than {kept}, so that {outs} would give you gin.",
            f"It leaves fewer ways to gin: {outs} would no longer do it.",
        )

    def _melding_draws(self, gained: list[Card], every: Sequence[Card]) -> Wording:
        """Name the draws that would meld `kept`, in the same way."""
        group = self._group(gained, every)
        cards, outs = group or ([self.kept], gained)
        makes = f"{any_of(outs)} would make a {kind_of_meld(self.kept, outs) if group else 'meld'}"
        loose = self.worse.kept.unmatched
        others = partners(self.thrown, loose, self.situation.unseen) if self.thrown in loose else {}
        if group and 0 < len({out for found in others.values() for out in found}) < len(outs):
            makes += f", and {self.thrown.label} has fewer chances"
        return Wording(
            f"Keep {spaced(cards)}: {makes}.",
            f"It {'breaks' if group else 'gives'} up {spaced(cards)}, where {makes}.",
        )

    def _dead_cards(self) -> Iterator[Wording]:
        """Yield the cards in the pile that `thrown` and a loose card beside it were waiting for."""
        loose = self.worse.kept.unmatched
        if self.thrown not in loose:
            return
        for partner, dead in partners(self.thrown, loose, self.situation.discards).items():
            pair = spaced(sorted((self.thrown, partner)))
            clue = f"{listed(dead, 'and')} {'is' if len(dead) == 1 else 'are'} already in the pile"
            yield Wording(
                f"Give up on {pair}: {clue}.", f"It keeps {pair} together, though {clue}."
            )

    def _later_draws(self) -> Wording | None:
        """Say that more pairs of cards could still meld with `kept`, if that is so."""
        kept, clue = self.kept.label, more_ways(self.kept, self.thrown, self.situation)
        if not clue:
            return None
        return Wording(f"Keep {kept}: it {clue}.", f"It gives up {kept}, which {clue}.")

    def _group(self, gained: Sequence[Card], every: Sequence[Card]) -> _Group | None:
        """Return `kept` with its partners, if each of the draws `gained` would meld with them."""
        loose = self.better.kept.unmatched
        mates = partners(self.kept, loose, gained) if self.kept in loose else {}
        outs = {out for cards in partners(self.kept, mates, every).values() for out in cards}
        return _Group(sorted([self.kept, *mates]), sorted(outs)) if outs >= set(gained) else None

    def _are_more(self, cards: Sequence[Card], others: Sequence[Card]) -> bool:
        """Return whether `cards` are more than `others`, and likelier to be in the stock too."""
        likelier = still_to_come(cards, self.held) > still_to_come(others, self.held)
        return likelier and len(cards) > len(others)

    def _mean_held(self, cards: list[Card]) -> float:
        return sum(self.held[card] for card in cards) / len(cards)
