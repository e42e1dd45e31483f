"""Explains the choice between taking the upcard and leaving it."""

from collections.abc import Iterator

from ginlens.rules_of_thumb import partners
from ginlens.words import knocking
from ginlens.words.discarding import Wording
from ginlens.words.hopes import any_of, hopes_of, kind_of_meld, more_ways
from ginlens.words.phrases import NO_PLAIN_CAUSE, chance, meld_name, spaced
from solver.advice.moves import DANGEROUS, GINS, Candidate
from solver.cards.bits import cards_of
from solver.cards.card import Card
from solver.cards.melds import Meld, after_each_discard, arrange, melding_pairs
from solver.game.moves import Action
from solver.game.situation import Offer, Situation


def cause(taking: Candidate, leaving: Candidate, situation: Situation, *, takes: bool) -> Wording:
    """Return the main reason to take the upcard, if `takes`, or else to leave it."""
    upcard = situation.upcard
    assert upcard
    if takes:
        use = next(_uses(upcard, taking, leaving, situation))
        return Wording(f"{upcard.label} {use}.", f"It passes up {upcard.label}, which {use}.")
    fault = next(_faults(upcard, taking, leaving, situation))
    return Wording(f"{upcard.label} {fault}.", f"It takes {upcard.label}, which {fault}.")


def after_passing(situation: Situation) -> str:
    """Say what follows a pass."""
    if situation.offer is Offer.FIFTIETH:
        return "If you pass, the hand is void: nobody scores."
    then = "may take it" if situation.offer is Offer.FIRST else "must draw from the stock"
    return f"If you pass, they {then}."


def _uses(upcard: Card, taking: Candidate, leaving: Candidate, seen: Situation) -> Iterator[str]:
    """Yield what the upcard does for the hand, the most telling first."""
    if taking.then in GINS:
        yield "gives you gin"
    meld = _meld_of(upcard, taking)
    saved = leaving.deadwood - taking.deadwood
    made = _made(meld, upcard, leaving) if meld else ""
    if taking.ends_hand:
        knock = f"lets you knock with deadwood {taking.deadwood}"
        yield f"{made}, and {knock}" if made else knock
    if seen.has_one_draw_left and saved > 0:
        yield f"cuts your deadwood by {saved}, and leaves the last draw to them"
    before, after = hopes_of(leaving), hopes_of(taking)
    if meld and saved > 0:
        yield made
    if len(after.for_gin) > len(before.for_gin):
        gained = [card for card in after.for_gin if card not in before.for_gin]
        yield f"gives you more ways to gin: {any_of(gained)} would then do it"
    if meld:
        yield made
    assert taking.discard
    new = [card for card in after.savings if card not in before.savings]
    found = partners(upcard, taking.kept.unmatched, new)
    if found and len(after.savings) > len(before.savings):
        outs = {card for cards in found.values() for card in cards}
        makes = f"{any_of(outs)} would then make a {kind_of_meld(upcard, outs)}"
        yield f"goes with your {spaced(sorted(found))}: {makes}"
    if saved > 0:
        yield f"can replace {taking.discard.label}, cutting your deadwood by {saved}"
    if seen.has_one_draw_left:
        yield "spares you the last draw, and leaves it to them"
    if ways := more_ways(upcard, taking.discard, seen):
        yield ways
    yield f"is forecast to do better than {taking.discard.label}, {NO_PLAIN_CAUSE}"


def _faults(upcard: Card, taking: Candidate, leaving: Candidate, seen: Situation) -> Iterator[str]:
    """Yield why the upcard is not worth taking, the most telling first."""
    if taking.repeats:
        yield "would only bring the same position round again"
    if taking.then is Action.KNOCK and not leaving.is_void:
        yield f"would let you knock, but {knocking.why_play_on(taking, leaving, seen)}"
    if taking.then is Action.KNOCK:
        undercut = chance(taking.forecast.is_undercut.chance)
        yield f"would let you knock, but you would be undercut {undercut} of the time"
    if leaving.is_void:
        yield "would leave them the last draw, while drawing it yourself makes the hand void"
    meld, discard = _meld_of(upcard, taking), taking.discard
    before, after = hopes_of(leaving), hopes_of(taking)
    draws = leaving.action is Action.DRAW
    if meld is None and upcard in arrange((*seen.hand, upcard)).unmatched:
        spoilt = _meld_in_the_way(upcard, leaving)
        no_meld = f"melds only by breaking {meld_name(spoilt)}" if spoilt else "makes no meld"
        if not draws:
            yield f"{no_meld}, and taking it would show them a card of yours"
        if before.for_gin:
            yield f"{no_meld}, and the stock may bring {any_of(before.for_gin)} for gin"
        if before.savings and not spoilt:
            yield "makes no meld, and the stock may bring a card that does"
        yield f"{no_meld}, and the stock may bring a better card"
    kept = after_each_discard((*seen.hand, upcard))
    saved = leaving.deadwood - min(kept[card].deadwood for card in seen.hand)
    if saved <= 0:
        yield "would go into a meld, but would not lower your deadwood"
    if discard and taking.danger >= DANGEROUS:
        yield f"would go into a meld, but you would then have to risk {discard.label}"
    if len(before.for_gin) > len(after.for_gin):
        lost = [card for card in before.for_gin if card not in after.for_gin]
        yield f"would go into a meld, but {any_of(lost)} would no longer give you gin"
    if draws and before.for_gin:
        yield f"would go into a meld, but the stock may bring {any_of(before.for_gin)} for gin"
    if discard and (pair := partners(discard, taking.kept.unmatched, before.savings)):
        group = spaced(sorted([discard, *pair]))
        yield f"would go into a meld, but you would then break up {group}"
    more = "a draw may do more" if draws else "would show them a card of yours"
    yield f"would go into a meld, but saves at most {saved} deadwood, and {more}"


def _meld_of(card: Card, move: Candidate) -> Meld | None:
    return next((meld for meld in move.kept.melds if card in meld), None)


def _made(meld: Meld, upcard: Card, leaving: Candidate) -> str:
    """Say that the upcard makes `meld`, or that it adds to it if the rest is a meld already."""
    rest = tuple(card for card in meld if card != upcard)
    return (
        f"adds to {meld_name(rest)}" if rest in leaving.kept.melds else f"makes {meld_name(meld)}"
    )


def _meld_in_the_way(upcard: Card, leaving: Candidate) -> Meld | None:
    """Return a meld that holds a card which the upcard would need for a meld of its own."""
    needed = {
        card for pair in melding_pairs(upcard, cards_of(sum(leaving.melding))) for card in pair
    }
    return next((meld for meld in leaving.kept.melds if needed & set(meld)), None)
