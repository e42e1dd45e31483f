"""Gives each ranked move its reasons: one sentence that a beginner can follow, then the detail."""

from collections.abc import Iterator, Sequence

from ginlens import rules_of_thumb
from ginlens.words import danger, discarding, drawing, knocking, stakes
from ginlens.words.moves import doing
from ginlens.words.phrases import NO_PLAIN_CAUSE, capitalised, joined, listed, meld_name, spaced
from solver.advice.evaluation import Effort
from solver.advice.moves import GINS, Candidate
from solver.advice.ranking import Ranking
from solver.cards.card import Card
from solver.cards.melds import Arrangement, arrange
from solver.game.moves import Action
from solver.game.situation import Offer, Situation

_VOID = "The stock has run out, so without a knock the hand is void: nobody scores."
_PAST_GIN = "You could go gin now, but the forecast is better without it."
_MOST_HOPES_NAMED, _MOST_CAUSES = 8, 2
_MUCH_LESS_DEADWOOD = 4


def reasons_while_waiting(
    held: Arrangement, improving: Sequence[Card], situation: Situation
) -> Iterator[str]:
    """Describe ten cards with no upcard, when there is nothing to choose."""
    if not held.unmatched:
        yield "Every card is in a meld: on your turn, draw a card and discard it for gin."
        return
    if held.melds:
        yield f"The cards outside your melds are deadwood, and count {held.deadwood}."
        yield f"You have {joined(map(meld_name, held.melds), 'and')}."
    else:
        yield f"You have no meld yet, so all your cards are deadwood, and count {held.deadwood}."
    yield from knocking.distance(held.deadwood, situation.rules)
    yield _hope_for(improving, situation)


def reasons_for_each(
    ranking: Ranking, situation: Situation, effort: Effort
) -> list[tuple[str, ...]]:
    """Return the reasons of each move of a ranking. The first has at most one number."""
    if not ranking.moves:
        return []
    explainer = _Explainer(ranking, situation)
    first = stakes.deciding_stake(ranking, situation, effort)
    every = [[first, *explainer.for_best()], *map(explainer.against, ranking.moves[1:])]
    return [tuple(dict.fromkeys(filter(None, reasons))) for reasons in every]


class _Explainer:
    """Explains the moves of one ranking. An empty sentence stands for nothing to say."""

    def __init__(self, ranking: Ranking, situation: Situation) -> None:
        self.ranking, self.situation, self.best = ranking, situation, ranking.moves[0]
        self.verdict = rules_of_thumb.verdict_on(situation)
        self.exception = self._overruled_move()

    def for_best(self) -> Iterator[str]:
        """Yield the reasons for the advised move."""
        best, situation = self.best, self.situation
        choice = self.ranking.knock_or_play_on
        if not situation.has_drawn:
            yield self._for_drawing()
        if best.then in GINS:
            yield from knocking.for_gin(best, situation.rules)
        elif choice:
            yield self._for_choice(*choice)
        elif best.ends_hand and situation.must_knock:
            yield "You took the last discard, so you must knock."
        elif any(move.then in GINS for move in self.ranking.moves):
            yield _PAST_GIN
        discards = [] if best.ends_hand or not situation.has_drawn else [*self._for_discard()]
        yield from discards[:1]
        yield danger.warning(best, situation)
        if best.ends_hand:
            yield from knocking.lay_down(best, situation)
        yield self._exception_to_the_rule()
        yield from knocking.figures(*choice) if choice else discards[1:]
        yield from self._outlook()
        yield self._close_call()

    def against(self, move: Candidate) -> Iterator[str]:
        """Yield what a move loses against the best, the largest cause first."""
        best, situation = self.best, self.situation
        if move.then in GINS and best.then in GINS and move.cost == 0:
            yield from knocking.for_gin(move, situation.rules)
            return
        if self._voids(move) and self._voids(best):
            yield _VOID
            return
        faults = [*filter(None, self._faults(move))]
        if move.is_close_to(best):
            yield f"It is about as good as {doing(best, situation)}."
        elif not faults:
            faults = [
                f"It is forecast to do worse than {doing(best, situation)}, {NO_PLAIN_CAUSE}."
            ]
        if move is self.exception:
            faults[0] = f"{faults[0].removesuffix('.')} (an exception to the rule of thumb)."
        yield from faults
        yield danger.warning(move, situation)

    def _faults(self, move: Candidate) -> Iterator[str]:
        """Yield the causes of a move's cost, by what kind of move it and the best one are."""
        best, situation = self.best, self.situation
        if not situation.has_drawn:
            yield self._drawing().against_worse
        elif move.ends_hand and best.ends_hand:
            yield self._against_ending(move)
        elif move.then in GINS:
            yield _PAST_GIN
        elif move.ends_hand:
            better = "Not knocking" if situation.is_last_turn else "Playing on"
            better = "A void" if best.is_void else better
            yield f"{better} is better: {knocking.why_play_on(move, best, situation)}."
            yield from knocking.figures(move, best)
        elif best.then in GINS:
            yield "It passes up gin."
        elif best.ends_hand:
            yield from self._against_playing_on(move)
        elif self._voids(move):
            yield _VOID
        else:
            yield from (cause.against_worse for cause in self._causes(best, move))

    def _against_ending(self, move: Candidate) -> str:
        if move.then in GINS:
            return f"It scores less than {doing(self.best, self.situation)}."
        return knocking.against_other_knock(move, self.best, self.situation)

    def _against_playing_on(self, move: Candidate) -> Iterator[str]:
        """Yield what a move loses by not knocking, and against the best way of playing on."""
        best = self.best
        waiting = next(other for other in self.ranking.moves if not other.ends_hand)
        opening = "It lets the hand end void" if move.is_void else "Knocking is better"
        passes_up = f"{opening}: {knocking.why_knock(best, move, self.situation)}."
        causes = [] if move is waiting else self._causes(waiting, move)
        faults = [cause.against_worse for cause in causes[:1]]
        if move.cost - waiting.cost > waiting.cost:
            yield from (*faults, passes_up)
        else:
            yield from (passes_up, *faults)

    def _voids(self, move: Candidate) -> bool:
        """Return whether a move is the last discard of a hand, which then ends void."""
        return move.is_void and self.situation.is_last_turn and self.situation.has_drawn

    def _causes(self, better: Candidate, worse: Candidate) -> list[discarding.Wording]:
        return discarding.causes(better, worse, self.ranking, self.situation)

    def _drawing(self) -> discarding.Wording:
        """Return the cause of the choice between taking the upcard and leaving it."""
        taking, leaving = sorted(self.ranking.moves, key=lambda m: m.action is not Action.TAKE)
        return drawing.cause(taking, leaving, self.situation, takes=taking is self.best)

    def _for_drawing(self) -> str:
        if self.situation.offer is Offer.LAPSED:
            return "You both passed the first upcard, so you must draw from the stock."
        if len(self.ranking.moves) == 1:
            return "You may take the last discard only to knock, and it does not let you."
        return self._drawing().for_better

    def _for_choice(self, knock: Candidate, waiting: Candidate) -> str:
        """Say why to knock or why not, whichever is advised."""
        knocks = self.best.ends_hand
        declining = "Do not knock" if self.situation.is_last_turn else "Play on"
        declining = "Let the hand end void" if waiting.is_void else declining
        opening = "Knock now" if knocks else declining
        if not self.situation.has_drawn:
            opening = "Then knock" if knocks else "Then do not knock"
        why = knocking.why_knock if knocks else knocking.why_play_on
        return f"{opening}: {why(knock, waiting, self.situation)}."

    def _for_discard(self) -> Iterator[str]:
        """Compare the advised discard with the one that a player would most likely make."""
        best, situation = self.best, self.situation
        if self._voids(best):
            yield _VOID
            return
        others = [move for move in self.ranking.moves[1:] if not move.ends_hand]
        lower = [move for move in others if move.deadwood < best.deadwood]
        if best.discard not in arrange(situation.hand).unmatched:
            lower = sorted(lower, key=lambda move: move.deadwood)  # why not the obvious card?
        overruled = [move for move in others if move is self.exception]
        loose = [move for move in others if move.discard in best.kept.unmatched]
        rivals = overruled or lower or loose or others
        # A close call has no cause worth giving, unless it passes over a much higher card.
        rival = next(
            (
                move
                for move in rivals
                if not move.is_close_to(best)
                or move.deadwood <= best.deadwood - _MUCH_LESS_DEADWOOD
            ),
            rivals[0],
        )
        causes = [cause.for_better for cause in self._causes(best, rival)]
        # Against a card that counts as much, what sets the two apart says more.
        is_plain = not (lower or overruled or (causes and rival.deadwood == best.deadwood))
        if is_plain and not situation.is_last_turn and (plain := discarding.plain_case(best)):
            causes.insert(0, plain)
        name, other = capitalised(doing(best, situation)), doing(rival, situation)
        if causes:
            yield from causes[:_MOST_CAUSES]
        elif rival.is_close_to(best):
            yield f"{name} is about as good as {other}."
        else:
            yield f"{name} is forecast to do better than {other}, {NO_PLAIN_CAUSE}."
        yield discarding.spare_card(best)
        if overruled and lower and lower[0] is not rival:
            yield from (cause.for_better for cause in self._causes(best, lower[0])[:1])

    def _overruled_move(self) -> Candidate | None:
        """Return the best move that the rule of thumb allows, if that is clearly not the best."""
        verdict = self.verdict
        if verdict is None:
            return None
        allowed = (
            move
            for move in self.ranking.moves
            if move.action is verdict.action
            and move.discard in (verdict.discards or [move.discard])
        )
        move = next(allowed, None)
        return None if move is None or move.is_close_to(self.best) else move

    def _exception_to_the_rule(self) -> str:
        if self.verdict is None or self.exception is None:
            return ""
        rule, card = self.verdict.rule.value, self.exception.discard
        is_about_a_card = self.verdict.action is Action.DISCARD and self.verdict.discards
        here = f" (here, {card.label})" if card and is_about_a_card else ""
        return f"This is an exception to the rule of thumb, which is to {rule}{here}."

    def _outlook(self) -> Iterator[str]:
        """Yield what comes after the advised move: how far a knock is, and what to hope for."""
        best, situation = self.best, self.situation
        if best.action is Action.PASS:
            yield drawing.after_passing(situation)
        if best.is_void and not situation.is_last_turn:
            yield "So few cards are left that the hand should end void, with no score."
        if not best.ends_hand and not best.is_void and not situation.is_last_turn:
            if not self.ranking.knock_or_play_on:
                yield from knocking.distance(best.deadwood, situation.rules)
            if situation.has_one_draw_left:
                yield "The next card drawn from the stock is the last."
            else:
                yield _hope_for(best.improving, situation)
        taken = situation.taken
        if taken in best.kept.unmatched and best.discard and taken.points >= best.discard.points:
            yield f"You have just taken {taken.label}, so you may not discard it."

    def _close_call(self) -> str:
        """Name the next moves, if they are too close to call."""
        best = self.best
        close = [move for move in self.ranking.moves[1:3] if move.is_close_to(best)]
        if not close or best.then in GINS or best.is_void:
            return ""
        names = " or ".join(doing(move, self.situation) for move in close)
        return f"It is too close to call: {names} may be as good."


def _hope_for(cards: Sequence[Card], situation: Situation) -> str:
    if not cards:
        return "No single card would add to your melds and lower the deadwood."
    named = listed(sorted(cards), "or")
    if len(cards) > _MOST_HOPES_NAMED:
        named = f"{spaced(sorted(cards)[:6])} and {len(cards) - 6} more"
    unseen = len(situation.unseen)
    return f"Hope for {named}: {len(cards)} of the {unseen} cards that you have not seen."
