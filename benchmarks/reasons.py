"""Checks that the reasons on many positions are true and plain, and name the real cause."""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import fmean

from benchmarks.reason_claims import CARD, Said, cards_in, checked, numbers_in
from ginlens import Game, Rules
from ginlens.advice import Advice, Effort, advice_for
from ginlens.words.phrases import NO_PLAIN_CAUSE
from solver.advice.ranking import rank_moves
from solver.cards.card import Card
from solver.game.situation import Aim, Situation

_RULES = (
    Rules.preset("standard"),
    Rules.preset("basic"),
    Rules.preset("classic"),
    Rules.preset("oklahoma"),
    Rules.preset("classic", knock_limit=7, gin_boxes=2, undercut_boxes=1),
)
_CITED = {
    "draws": re.compile(rf"where ((?:{CARD}(?:, | or )?)+) would"),
    "cards that they hold": re.compile(r"riskier.*they hold (.*)"),
    "cards that they left": re.compile(rf"they (?:threw|did not take) ({CARD})"),
}


def advised_positions(seed: int) -> Iterator[tuple[Situation, Advice]]:
    """Yield the positions of self-play, under several rules, scores, aims and amounts known."""
    for number in count(seed):
        rng, rules = Random(number), _RULES[number % len(_RULES)]
        scores = rng.choice([0, rng.randrange(100)]), rng.choice([0, rng.randrange(100)])
        game = Game.new(rules=rules, scores=scores).deal(number)
        aim = rng.choice(list(Aim))
        while game.turn:
            seen = replace(game.situation(), aim=aim)
            if not seen.offer and rng.random() < 0.4:  # as if it were typed in
                seen = replace(seen, scores=None, turns=(), is_from_the_deal=False)
            advice = advice_for(seen, Effort.NORMAL)
            yield seen, advice
            game = game.play(str(advice.move))


def claims_in(seen: Situation, advice: Advice) -> Iterator[tuple[str, bool, str]]:
    """Yield each claim in the reasons of each option, whether it holds, and its sentence."""
    for option in advice.options:
        said = Said(seen, advice, option)
        for sentence in option.reasons:
            for claim, holds in checked(sentence, said).items():
                yield claim, holds, sentence


def is_plain(sentence: str) -> bool:
    """Return whether this is one sentence, with at most one number."""
    return sentence.endswith(".") and ". " not in sentence and numbers_in(sentence) <= 1


def gaps_without_the_cause(seen: Situation, advice: Advice) -> Iterator[tuple[str, float, float]]:
    """Take away the cards that the runner-up's reason cites, and rank the moves again.

    Yields the kind of cause, and the gap to the best move with the cause and without it.
    """
    if len(advice.options) < 2 or {option.action for option in advice.options[:2]} != {"discard"}:
        return
    best, other = advice.options[:2]
    for kind, pattern in _CITED.items():
        if found := pattern.search(other.why):
            changed = _without(kind, cards_in(found[1]), seen)
            if changed is not None:
                pair = best.discard, other.discard
                yield kind, _gap(seen, pair), _gap(changed, pair)


def _without(kind: str, cited: frozenset[Card], seen: Situation) -> Situation | None:
    """Bury the draws in the pile, or forget that the opponent took or left the cards."""
    if kind == "draws":
        stock = (seen.stock or 0) - len(cited)
        discards = (*sorted(cited), *seen.discards)
        return replace(seen, discards=discards, stock=stock) if stock > 6 else None
    turns = [
        turn._replace(
            offered=None if turn.offered in cited else turn.offered,
            threw=None if turn.threw in cited else turn.threw,
        )
        for turn in seen.turns
    ]
    return replace(
        seen,
        turns=tuple(turns),
        discards=tuple(card for card in seen.discards if card not in cited),
        opponent_holds=tuple(card for card in seen.opponent_holds if card not in cited),
    )


def _gap(seen: Situation, discards: Sequence[Card | None]) -> float:
    moves = rank_moves(seen, Effort.NORMAL).moves
    utilities = {move.discard: move.utility for move in moves if not move.ends_hand}
    return utilities[discards[0]] - utilities[discards[1]]


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser("python -m benchmarks.reasons", description=__doc__)
    parser.add_argument("--positions", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    started = time.process_time()
    advised = list(islice(advised_positions(arguments.seed), arguments.positions))
    each = (time.process_time() - started) / len(advised)
    print(f"{len(advised):,} positions, at {1000 * each:.0f} ms of CPU each")

    claims: Counter[bool] = Counter()
    gaps = defaultdict(list)
    for seen, advice in advised:
        for claim, holds, sentence in claims_in(seen, advice):
            claims[holds] += 1
            if not holds:
                print(f"FAILS: {claim}\n  in: {sentence}\n  for: {advice.lead}, {_brief(seen)}")
        for kind, before, after in gaps_without_the_cause(seen, advice):
            gaps[kind].append((before, after))
    print(f"claims that fail: {claims[False]} of {claims.total():,}")

    every = [advice for _, advice in advised]
    options = [option for advice in every for option in advice.options]
    _share("first sentences that are plain", [is_plain(option.why) for option in options])
    _share("advised moves with no cause", [NO_PLAIN_CAUSE in advice.why for advice in every])
    worse = [o for advice in every for o in advice.options[1:3] if not o.too_close]
    _share("clearly worse runners-up with no cause", [NO_PLAIN_CAUSE in o.why for o in worse])
    risky = [advice for advice in every if advice.options[0].danger >= 0.25]
    _share("dangerous advised discards with a warning", [bool(a.warning) for a in risky])
    for kind, pairs in gaps.items():
        before, after = (fmean(column) for column in zip(*pairs, strict=True))
        name = (
            f"without the {kind} cited, the gap goes from {before:.1f} to {after:.1f}; it shrinks"
        )
        _share(name, [after < before for before, after in pairs])


def _brief(seen: Situation) -> str:
    groups = seen.hand, [seen.upcard or "-"], seen.discards, seen.opponent_holds
    return f"{' | '.join(' '.join(map(str, cards)) for cards in groups)} | stock {seen.stock}"


def _share(name: str, cases: Sequence[bool]) -> None:
    print(f"{name}: {fmean(cases or [0]):.1%} of {len(cases):,}")


if __name__ == "__main__":
    main()
