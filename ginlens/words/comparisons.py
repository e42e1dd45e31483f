"""What one discard gives up against another. Only differences that are really there are named."""

from collections.abc import Iterator
from itertools import islice

from ginlens.words.holdings import combination_of, dead_pair, why_safe, why_wanted
from ginlens.words.phrases import counted, listed, meld_kind, percent, spaced
from solver.advice.moves import SAFE, Move
from solver.advice.ranking import Ranking
from solver.cards.bits import bit_of, bits_of, ways_to_meld
from solver.cards.card import Card
from solver.cards.melds import deadwood_after_drawing
from solver.game.situation import Situation

_NOTABLE_DANGER, _SLIGHT_DANGER, _NOTABLE_HOLDING = 0.05, 0.011, 0.05
_KNOCK_CARD = 4  # points
_MOST_NAMED = 2


def drawbacks(move: Move, best: Move, situation: Situation, ranking: Ranking) -> str:
    """Words to follow "it", or nothing when no measure tells the two apart."""
    pair = Comparison(move, best, situation, ranking)
    faults = list(islice(pair.plain_faults(), _MOST_NAMED)) or list(islice(pair.finer_faults(), 1))
    return ", and ".join(faults)


class Comparison:
    """`move` throws `thrown` and so keeps `spared`, which `best` throws."""

    def __init__(self, move: Move, best: Move, situation: Situation, ranking: Ranking) -> None:
        assert move.discard
        assert best.discard
        self.move, self.thrown, self.best, self.spared = move, move.discard, best, best.discard
        self.situation, self.held = situation, ranking.held

    def plain_faults(self) -> Iterator[str]:
        move, best = self.move, self.best
        broken = [meld for meld in best.kept.melds if self.thrown in meld]
        breaks = broken and len(move.kept.unmatched) > len(best.kept.unmatched) + 1
        if breaks:
            yield f"breaks the {meld_kind(broken[0])} {spaced(broken[0])}"
        elif not move.is_void:
            yield from self._lost_hopes()
            yield from self._danger(_NOTABLE_DANGER)
        if move.deadwood > best.deadwood:
            yield f"leaves deadwood {move.deadwood} instead of {best.deadwood}"
            if self.thrown.points <= _KNOCK_CARD and not broken:
                yield f"gives up {self.thrown.label}, a low card that helps a knock"

    def finer_faults(self) -> Iterator[str]:
        thrown, spared, situation = self.thrown, self.spared, self.situation
        if dead := dead_pair(spared, self.move, situation):
            yield f"keeps {dead}"
        limit = situation.rules.highest_knock
        for deadwood, goal in (0, "make gin"), (limit, "allow a knock"):
            own, other = (self._reaching(move, deadwood) for move in (self.move, self.best))
            if own < other and min(self.move.deadwood, self.best.deadwood) > deadwood:
                yield f"cuts the cards that {goal} from {other} to {own}"
        yield from self._danger(_SLIGHT_DANGER)
        own_hopes, other_hopes = self._only_for(self.move), self._only_for(self.best)
        if own_hopes and other_hopes:
            likely, less = (self._held(cards) for cards in (own_hopes, other_hopes))
            if likely > less + _NOTABLE_HOLDING:
                yield (
                    f"waits for {listed(own_hopes, 'or')}, which the opponent is likelier to hold "
                    f"than {listed(other_hopes, 'or')} ({percent(likely)} against {percent(less)})"
                )
            after, sooner = self._lowest(self.move, own_hopes), self._lowest(self.best, other_hopes)
            if after > sooner:
                yield (
                    f"hopes for {listed(own_hopes, 'or')} (deadwood {after} at best) "
                    f"instead of {listed(other_hopes, 'or')} (deadwood {sooner})"
                )
        open_to = bits_of(situation.unseen) | bits_of(situation.hand)
        ways, fewer = (ways_to_meld(bit_of(card), open_to) for card in (thrown, spared))
        if ways > fewer:
            yield (
                f"gives up {thrown.label}, with {counted(ways, 'way')} left to meld, "
                f"for {spared.label}, with {fewer}"
            )
        if combination := combination_of(thrown, self.best):
            yield f"breaks up {combination.name}"
        if any(thrown in meld for meld in self.best.kept.melds):
            yield f"takes {thrown.label} out of a meld"
        if thrown.points <= _KNOCK_CARD and thrown.points < spared.points:
            yield f"offers the opponent {thrown.label}, a low card that helps a knock"
        if thrown.points > spared.points + _KNOCK_CARD and self.move.danger >= SAFE:
            yield f"offers {thrown.label}, a high card that may meld away much of their deadwood"

    def _lost_hopes(self) -> Iterator[str]:
        before, after = len(self.best.improving), len(self.move.improving)
        if after < before:
            combination = combination_of(self.thrown, self.best)
            cuts = f"the cards to hope for from {before} to {after}"
            yield f"breaks up {combination.name}, cutting {cuts}" if combination else f"cuts {cuts}"

    def _danger(self, margin: float) -> Iterator[str]:
        danger, safer = self.move.danger, self.best.danger
        if danger > safer + margin:
            cause = why_wanted(self.thrown, self.situation) or why_safe(self.spared, self.situation)
            figures = f"{percent(danger)} against {percent(safer)}"
            because = f", since {cause}" if cause else ""
            yield f"is more likely to fit the opponent's hand ({figures}{because})"

    def _only_for(self, move: Move) -> list[Card]:
        shared = set(self.move.improving) & set(self.best.improving)
        return [card for card in move.improving if card not in shared]

    def _held(self, cards: list[Card]) -> float:
        return sum(self.held[card] for card in cards) / len(cards)

    def _after(self, move: Move, card: Card) -> int:
        return deadwood_after_drawing(set(self.situation.hand) - {move.discard}, card)

    def _lowest(self, move: Move, cards: list[Card]) -> int:
        return min(self._after(move, card) for card in cards)

    def _reaching(self, move: Move, deadwood: int) -> int:
        return sum(self._after(move, card) <= deadwood for card in move.improving)
