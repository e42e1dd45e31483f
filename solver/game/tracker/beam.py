"""A beam search over the legal records of one deal, scored by the frames of a stream."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from solver.cards.card import Card
from solver.game.record.deal import Deal
from solver.game.situation import HAND_SIZE
from solver.game.tracker import settings
from solver.game.tracker.likelihood import Likelihood
from solver.game.tracker.observation import Observation, PileView, likely
from solver.game.tracker.proposals import Clues, proposals


@dataclass
class Hypothesis:
    """A legal record, and its cost so far: that of its moves, and of the frames that it misfits."""

    deal: Deal
    cost: float
    likelihood: Likelihood = field(init=False)
    key: object = field(init=False)  # records that lead to the same position are merged

    def __post_init__(self) -> None:
        table = self.deal.table
        self.likelihood = Likelihood(table)
        hands = tuple(map(frozenset, table.hands))
        self.key = hands, table.pile, table.turn, table.phase, table.stock_bounds, table.unsure

    @property
    def held(self) -> frozenset[Card]:
        """The cards that are certainly in my hand."""
        return self.likelihood.held


class Beam:
    """`ranked` has the best hypothesis first. `recorded` is the one that is in the game."""

    def __init__(self, starts: Iterable[tuple[float, Deal]], told_plays: int = 0) -> None:
        self.ranked = sorted((Hypothesis(deal, cost) for cost, deal in starts), key=_cost)
        self.recorded = self.ranked[0]
        self._told_plays = told_plays
        self._visibility: dict[Card, float] = {}  # the share of recent frames that had each card
        self._pile_unseen = settings.UNWATCHED_SECONDS
        self._proposals = lru_cache(maxsize=32)(_proposed)

    def update(self, observation: Observation, seconds: float) -> None:
        """Score every hypothesis against a frame that stands for this much time."""
        in_hand, in_pile = observation.in_hand, observation.in_pile
        vanished = self._vanished(observation, in_hand, seconds)
        self._watch_pile(observation.pile, likely(in_pile), seconds)
        weight = seconds * settings.OBSERVATIONS_PER_SECOND
        best: dict[object, tuple[float, Hypothesis]] = {}
        for rank, parent in enumerate(self.ranked):
            misfit = parent.likelihood.cost(observation, vanished)
            scored = [(parent.cost + weight * misfit, parent)]
            if rank < settings.EXPANDED and misfit >= settings.MISFIT:
                clues = self._clues(parent, in_hand, in_pile, observation.whole)
                for cost, child in self._proposals(parent.deal, clues, self._told_plays):
                    left = child.likelihood.cost(observation, vanished)
                    if left < misfit - settings.MIN_GAIN:
                        scored.append((parent.cost + cost + weight * left, child))
            for cost, hypothesis in scored:
                if hypothesis.key not in best or cost < best[hypothesis.key][0]:
                    best[hypothesis.key] = cost, hypothesis
        self._keep(best)

    def rivals(self) -> list[Hypothesis]:
        """Return the close runners-up in which my cards differ from the leader's."""
        leader, *others = self.ranked
        return [h for h in others if h.cost < settings.RIVAL_LEAD and h.held != leader.held]

    def _keep(self, scored: dict[object, tuple[float, Hypothesis]]) -> None:
        """Keep the best hypotheses and the recorded one, with costs measured from the best."""
        least = min(cost for cost, _ in scored.values())
        for cost, hypothesis in scored.values():
            hypothesis.cost = cost - least
        self.recorded = scored[self.recorded.key][1]
        ranked = sorted((hypothesis for _, hypothesis in scored.values()), key=_cost)
        near = [h for h in ranked[: settings.BEAM_WIDTH] if h.cost < settings.BEAM_COST]
        self.ranked = near + [self.recorded] * all(h is not self.recorded for h in near)

    def _clues(
        self,
        parent: Hypothesis,
        in_hand: dict[Card, float],
        in_pile: dict[Card, float],
        whole: float,
    ) -> Clues:
        """Return the cards that are new, missing or on the pile, compared with `parent`."""
        seen = likely(in_hand, settings.MIN_CHANCE)
        piled = likely(in_pile, settings.MIN_CHANCE_OF_DISCARD)
        piled |= likely(in_pile, settings.FIT_ELSEWHERE[0]) & parent.held
        came = seen - parent.held
        # An unseen card may be hidden, so it is a clue only beside a new card or ten others.
        missing = parent.held - seen if came or len(seen) >= HAND_SIZE else frozenset()
        is_watched = self._pile_unseen < settings.UNWATCHED_SECONDS
        return Clues(came, missing, piled, is_watched, whole > 0.5 and len(came) >= len(missing))

    def _vanished(
        self, observation: Observation, in_hand: dict[Card, float], seconds: float
    ) -> dict[Card, float]:
        """Return how surely each card has just left the hand. One long unseen is likely hidden."""
        vanished = {}
        is_whole = observation.whole * (len(likely(in_hand)) >= HAND_SIZE)
        for card in {*self._visibility, *in_hand} if in_hand else ():
            before, now = self._visibility.get(card, 0), in_hand.get(card, 0)
            if is_whole and now < before:
                vanished[card] = is_whole * before * (1 - now)
            memory = settings.CONFIRM_SECONDS if now > before else settings.STALE_SECONDS
            self._visibility[card] = before + (now - before) * min(seconds / memory, 1)
        return vanished

    def _watch_pile(self, view: PileView, cards: frozenset[Card], seconds: float) -> None:
        """Add up the time for which the pile is hidden, until it matches the best record."""
        table = self.ranked[0].deal.table
        if view is PileView.HIDDEN:
            self._pile_unseen += seconds
        elif cards.issubset(table.pile) and (table.top in cards or not table.pile):
            self._pile_unseen = 0


def _proposed(deal: Deal, clues: Clues, told_plays: int) -> list[tuple[float, Hypothesis]]:
    """Return each proposal but the unchanged deal, as its prior cost and a hypothesis."""
    return [(cost, Hypothesis(new, 0)) for cost, new, _ in proposals(deal, clues, told_plays)[1:]]


def _cost(hypothesis: Hypothesis) -> float:
    return hypothesis.cost
