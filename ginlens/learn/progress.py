"""What a player's decisions have cost, hand by hand."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ginlens.learn.analysis import Kind

LESSON_ON = {
    Kind.FIRST_UPCARD: "first-upcard",
    Kind.DRAW: "take",
    Kind.DISCARD: "discard",
    Kind.KNOCK: "when-to-knock",
}
RECENT_HANDS = 10


@dataclass(frozen=True)
class Tally:
    """One reviewed hand: for each kind of decision, how many there were and what they cost."""

    day: str
    kinds: dict[Kind, tuple[int, float]]

    @staticmethod
    def of(day: str, costs: Sequence[tuple[Kind, float]]) -> "Tally":
        by_kind = {kind: [cost for own, cost in costs if own is kind] for kind in Kind}
        return Tally(day, {k: (len(own), round(sum(own), 2)) for k, own in by_kind.items() if own})


class Share(NamedTuple):
    kind: Kind
    decisions: int
    cost: float


def cost_a_decision(tallies: Collection[Tally]) -> float:
    shares = by_kind(tallies)
    return sum(share.cost for share in shares) / max(1, sum(share.decisions for share in shares))


def trend(tallies: Sequence[Tally]) -> list[float]:
    """At each hand, the cost a decision of the recent hands up to it. One hand alone is noisy."""
    ends = range(1, len(tallies) + 1)
    return [cost_a_decision(tallies[max(0, end - RECENT_HANDS) : end]) for end in ends]


def by_kind(tallies: Iterable[Tally]) -> list[Share]:
    """The costliest first."""
    rows = [(kind, *sums) for tally in tallies for kind, sums in tally.kinds.items()]
    shares = [
        Share(kind, sum(count for count, _ in own), sum(cost for _, cost in own))
        for kind in Kind
        if (own := [(count, cost) for other, count, cost in rows if other is kind])
    ]
    return sorted(shares, key=lambda share: -share.cost)
