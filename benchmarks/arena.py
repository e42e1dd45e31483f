"""Plays two players against each other: each game twice, on the same deals, with seats swapped."""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import track

from benchmarks.opponents import PLAYERS, Player
from solver.game.deal import Deal, Phase
from solver.game.rules import PRESETS, Rules
from solver.game.sheet import Game

_MOST_TURNS = 60  # players who pass cards to and fro for ever make a void hand
_MOST_HANDS = 200


class Tally(NamedTuple):
    """For the first player, over one pair of games."""

    games_won: int
    net_points: int
    hands: int


def play_hand(deal: Deal, players: tuple[Player, Player], rng: Random) -> Deal:
    turns = [1, 1]
    while deal.phase is not Phase.OVER and max(turns) <= _MOST_TURNS:
        seat = deal.turn
        play = players[seat](deal.situation(), turns[seat], rng)
        turns[seat] += deal.phase is Phase.DISCARD
        deal = deal.play(*play)
    return deal


def play_pair(seed: int, first: Player, second: Player, rules: Rules) -> Tally:
    won = net = hands = 0
    for seat, players in enumerate([(first, second), (second, first)]):
        game, shuffler, rng = Game(rules), Random(seed), Random(-seed)
        while game.winner is None and len(game.results) < _MOST_HANDS:
            game = game.after(play_hand(Deal.shuffled(shuffler, game.dealer, rules), players, rng))
        won += game.winner == seat
        net += game.totals[seat] - game.totals[1 - seat]
        hands += len(game.results)
    return Tally(won, net, hands)


def summary(tallies: list[Tally]) -> str:
    """A pair of games is one observation, since its two games share their deals."""
    won, net, hands = np.array(tallies, float).T
    reach, rate = 1.96 / np.sqrt(len(tallies)), net.sum() / hands.sum()
    rate_error = reach * (net - rate * hands).std() / hands.mean()
    return (
        f"{won.mean() / 2:.1%} ± {reach * won.std() / 2:.1%} of {2 * len(tallies)} games, "
        f"{rate:+.2f} ± {rate_error:.2f} points a hand over {hands.sum():.0f} hands"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.arena", description=__doc__)
    parser.add_argument("first", choices=PLAYERS)
    parser.add_argument("second", choices=PLAYERS)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="tuning used those from 1,000,000 up")
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    first, second = PLAYERS[arguments.first], PLAYERS[arguments.second]
    play = partial(play_pair, first=first, second=second, rules=PRESETS[arguments.rules])
    seeds = range(arguments.seed, arguments.seed + max(1, arguments.games // 2))
    title = f"{arguments.first} against {arguments.second}, {arguments.rules}"
    console, start = Console(stderr=True), time.monotonic()
    with ProcessPoolExecutor(arguments.cores) as pool:
        pairs = pool.map(play, seeds)
        tallies = list(track(pairs, title, len(seeds), console=console, transient=True))
    print(f"{title}: {summary(tallies)} (95% intervals; {time.monotonic() - start:.0f} s)")


if __name__ == "__main__":
    main()
