"""Asks the networks how a hand will end after each move."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from solver.advice.engine import judge, networks, scout
from solver.advice.engine import view as v
from solver.advice.engine.entry import entry
from solver.advice.engine.outcomes import AT_LANDMARKS
from solver.advice.engine.view import Floats, Ints
from solver.cards.bits import bit_of
from solver.cards.card import Card


class Report(NamedTuple):
    """Of the opponent. `scout` names the rows of `beliefs`, and the columns of the others."""

    view: Ints
    cards: Floats
    whole: Floats
    beliefs: Floats

    def by_card(self, belief: int, cards: Iterable[Card]) -> dict[Card, float]:
        row = self.beliefs[belief].tolist()
        return {card: row[v.place_of(bit_of(card))] for card in cards}


class Forecasts(NamedTuple):
    """A row for each discard."""

    playing_on: Floats  # weights by outcome, of which only sums over many are chances
    defences: Floats  # the chance of each deadwood that a knock would meet


def scouted(view: Ints) -> Report:
    suits, whole = np.zeros((4, scout.SUIT_INPUTS)), np.zeros(scout.WHOLE_INPUTS)
    _show_scout(view, suits, whole)
    report = Report(view, *networks.scouted(suits, whole), np.zeros((scout.BELIEFS, v.PLACES)))
    _believe(view, report.cards, report.beliefs)
    return report


def forecast(report: Report, discards: Ints, worths: Floats) -> Forecasts:
    """`worths` are by outcome. The judge plays on with those in mind."""
    views = np.tile(report.view, (len(discards), 1))
    landmarks, defences = judged(report, views, discards, worths)
    return Forecasts(landmarks @ AT_LANDMARKS, defences)


def judged(report: Report, views: Ints, discards: Ints, worths: Floats) -> tuple[Floats, Floats]:
    """Chances by landmark, and defences. Each view is taken to show the opponent as reported."""
    marks = AT_LANDMARKS @ worths
    rows = np.zeros((len(discards), judge.JUDGE_INPUTS))
    scaled, spare = marks / np.sqrt(np.mean(marks**2) + 1e-24), np.zeros_like(report.beliefs)
    _show_judge(views, discards, report.cards, report.whole, scaled, spare, rows)
    return networks.judge(rows)


@entry
def _show_scout(view: Ints, suits: Floats, whole: Floats) -> None:
    scout.show_scout(view, suits, whole)


@entry
def _believe(view: Ints, cards: Floats, beliefs: Floats) -> None:
    scout.believe(view, cards, beliefs)


@entry
def _show_judge(
    views: Ints,
    discards: Ints,
    cards: Floats,
    whole: Floats,
    marks: Floats,
    beliefs: Floats,
    rows: Floats,
) -> None:
    for number in range(len(discards)):
        view, card, row = views[number], discards[number], rows[number]
        if number == 0 or view[v.HAND] != views[number - 1, v.HAND]:
            scout.believe(view, cards, beliefs)
        judge.show_setting(view, beliefs, whole, marks, row)
        judge.show_move(view, beliefs, card, row)
