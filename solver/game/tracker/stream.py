"""Follows a game through the frames of a camera."""

from collections import defaultdict, deque
from dataclasses import dataclass, field, replace

from solver.cards.card import Card
from solver.game.moves import Discard
from solver.game.record import Game
from solver.game.record.table import Phase
from solver.game.situation import HAND_SIZE, HAND_SIZES
from solver.game.tracker import settings
from solver.game.tracker.beam import Beam, Hypothesis
from solver.game.tracker.collector import Collector
from solver.game.tracker.deals import next_deal, openings
from solver.game.tracker.explanations import SHOWDOWNS, Explanation, Kind, explain
from solver.game.tracker.observation import ME, Observation, PileView, Source, likely
from solver.game.tracker.overrides import Overrides
from solver.game.tracker.proposals import count_plays


@dataclass(frozen=True)
class Question:
    """A hand that the tracker will not record unasked. `explain` gives the answers."""

    cards: tuple[Card, ...]
    doubts: dict[Card, list[Card]] = field(default_factory=dict)  # a card → what it may be instead
    is_showdown: bool = False  # a legal one, which waits for its answer whatever is seen next
    is_partial: bool = False  # the opponent's cards, of which some could not be read


class Tracker:
    """Keeps `game` in step with a stream. While there is a `question`, my hand is in doubt."""

    def __init__(self, game: Game, overrides: Overrides | None = None) -> None:
        self.near, self._far = Collector(), Collector()
        self.game = game
        self.question: Question | None = None
        self.overrides = overrides or Overrides()
        self._beam = _beam_from(game)
        self._frames: deque[tuple[float, Observation, float]] = deque()
        self._last_seen: dict[Card, float] = {}
        self._time = self._in_doubt_since = 0.0
        self._explained: object = None
        self._latest: Observation | None = None
        match game.deals[-1].moves[-1:] if game.deals else ():
            case [Discard(0, card)] if card:  # it may have been told before it left my hand
                self.overrides.struck_out = sorted({*self.overrides.struck_out, card})

    @property
    def likeliest(self) -> Game:
        """The game under the best hypothesis, however small its lead."""
        return self.game.with_deal(self._beam.ranked[0].deal) if self._beam else self.game

    @property
    def hand(self) -> tuple[Card, ...]:
        """My cards in the record, or else the cards in view if they are no Gin Rummy hand."""
        table, cards = self.game.table_in_play, self.near.cards
        held = table.hands[ME] if table and table.knows_hand(ME) else ()
        is_other_size = self.near.is_settled and len(cards) not in HAND_SIZES
        is_unrelated = len({*cards} - {*held}) > HAND_SIZE + 1 or not self.game.deals
        return cards if is_other_size and is_unrelated and not self._far.cards else held

    def so_far(self) -> Question:
        """Return the best guess at the hand in view, settled or not, with its doubtful cards."""
        frame = self._frames[-1][1]
        seen = [card for card, chance in frame.in_hand.items() if chance >= 0.5]
        table = self.game.table_in_play
        held = table.hands[ME] if table else ()
        is_mine = bool(held) and len({*seen}.difference(held)) <= settings.MAX_NEW_NEAR
        known = held if is_mine else [c for c in self.near.cards if c in seen or c not in held]
        doubts = {
            card: [other for other in names if other != card]
            for names in (one.names for one in frame.cards)
            for card in names
            if card in seen and card not in (*known, *self.near.cards) and names[card] < 0.95
        }
        return Question(tuple(dict.fromkeys([*known, *seen])), doubts)

    def tell(self, game: Game, renamed: dict[Card, Card] | None = None) -> None:
        """Take the game as the player says that it is. What they have undone is not redone."""
        before, after = self.game.table_in_play, game.table_in_play
        overrides = self.overrides
        overrides.renamed = overrides.renamed if renamed is None else renamed
        held, pile = (after.hands[ME], after.pile) if after else ((), ())
        believed = {*(before.hands[ME] if before else ()), *overrides.struck_out}
        believed.update(self.question.cards if self.question else ())
        overrides.struck_out = sorted(believed.difference(held, overrides.renamed))
        tops = {*overrides.not_piled, *([before.top] if before and before.top else [])}
        overrides.not_piled = sorted(tops.difference(pile))
        self.near, self._far = Collector(), Collector()
        self.game, self.question, self._beam = game, None, _beam_from(game)
        self._in_doubt_since, self._explained = self._time, None

    def answer(self, explanation: Explanation) -> None:
        """Settle the question with one of its explanations."""
        if explanation.kind is Kind.NEW_DEAL and self.question:
            self._begin_deal(self.question.cards)
        else:
            self.tell(explanation.game)

    def update(self, observation: Observation, time: float) -> None:
        """Take in one frame, which was taken at `time`, in seconds."""
        if observation == self._latest and 0 <= time - self._time < settings.REPEAT_SECONDS:
            return  # a later frame will stand for this one's time too
        seconds = min(max(time - self._time, 0), settings.MAX_FRAME_SECONDS)
        self._time, self._latest = time, observation
        self._lift_overrides(observation)
        observation = self.overrides.applied(observation, self.game.table_in_play)
        self.near.update(observation.in_hand, observation.unread, time, seconds)
        self._far.update(observation.in_other_hand, 0, time, seconds)
        self._frames.append((time, observation, seconds))
        while self._frames[0][0] < time - settings.REPLAY_SECONDS:
            self._frames.popleft()

        held = self._held()
        near, far = self.near.in_view() - held, self._far.in_view() - held
        if (
            self._beam is None
            or len(near) > settings.MAX_NEW_NEAR
            or len(far) > settings.MAX_NEW_FAR
        ):
            self._consider_other_cards(held)
        elif not (self.question and self.question.is_showdown):
            _follow(self._beam, observation, seconds)
            self._decide(self._beam)

    def _held(self) -> frozenset[Card]:
        """Return my cards in the last deal, whether or not it has ended."""
        return frozenset(self.game.deals[-1].table.hands[ME] if self.game.deals else ())

    def _lift_overrides(self, observation: Observation) -> None:
        """Believe the camera again about a card that it has stopped seeing, or in a new hand."""
        overrides, since = self.overrides, self._time - settings.STALE_SECONDS
        new = likely(observation.in_hand).difference(self._held(), overrides.struck_out)
        if len(new) > settings.MAX_NEW_NEAR and not self._is_from_the_last_deal(tuple(new)):
            overrides.struck_out = []
        in_view = {card for seen in observation.cards for card in likely(seen.names)}
        self._last_seen = {
            card: self._time if card in in_view else self._last_seen.get(card, self._time)
            for card in (*overrides.struck_out, *overrides.not_piled)
        }
        overrides.struck_out = [c for c in overrides.struck_out if self._last_seen[c] > since]
        overrides.not_piled = [c for c in overrides.not_piled if self._last_seen[c] > since]

    def _decide(self, beam: Beam) -> None:
        """Record the best hypothesis if it is far enough ahead, or ask if that goes on too long."""
        leader, recorded, rivals = beam.ranked[0], beam.recorded, beam.rivals()
        is_new_play = count_plays(leader.deal) != count_plays(recorded.deal)
        is_ahead = recorded.cost >= settings.COMMIT_LEAD * (
            is_new_play or leader.held != recorded.held
        )
        unconfirmed = (leader.held - recorded.held).difference(
            self.near.cards, [recorded.deal.table.top]
        )
        # Rivals differ about my cards, so they hold up only a change to those.
        is_contested = leader.held != recorded.held and bool(rivals or unconfirmed)
        if is_ahead and leader is not recorded and not is_contested:
            beam.recorded, self.game = leader, self.game.with_deal(leader.deal)
            self._beam = beam if self.game.table_in_play else None
        in_view = self.near.in_view()
        is_my_hand = len(in_view & leader.held) >= settings.MIN_KNOWN
        unexplained = self._unexplained(leader) if is_my_hand else frozenset()
        is_in_doubt = unexplained or (is_ahead and leader.held != beam.recorded.held)
        if not is_in_doubt:
            self._in_doubt_since, self.question = self._time, None
        elif self._time - self._in_doubt_since >= settings.DOUBT_SECONDS and not self.question:
            doubts: dict[Card, list[Card]] = {
                card: [] for card in sorted(unconfirmed | unexplained)
            }
            for rival in rivals:
                for card in leader.held - rival.held:
                    doubts[card] = sorted({*doubts.get(card, ()), *(rival.held - leader.held)})
            self.question = Question((*leader.deal.table.hands[ME], *sorted(unexplained)), doubts)

    def _unexplained(self, leader: Hypothesis) -> frozenset[Card]:
        """Return the cards lately seen in my hand that `leader` neither holds nor has discarded."""
        cards, seen = self.near.in_view() - leader.held, likely(self._frames[-1][1].in_hand)
        is_hand_in_view = len(seen) >= settings.MIN_KNOWN
        return cards & seen if is_hand_in_view else cards.difference(leader.deal.table.pile)

    def _consider_other_cards(self, held: frozenset[Card]) -> None:
        """Deal with cards that are not my hand as it is recorded: the opponent's, or a new hand."""
        near, far = self.near.cards, self._far.cards
        in_view = self.near.in_view() | self._far.in_view()
        theirs = tuple(dict.fromkeys(card for card in (*far, *near) if card in in_view - held))
        is_stuck = self._far.seconds_unchanged >= settings.DOUBT_SECONDS and len(theirs) < HAND_SIZE
        if is_stuck and self._beam and len(set(far) - held) > settings.MAX_NEW_FAR:
            self.question = self.question or Question(theirs, is_partial=True)
            return
        is_at_rest = (self.near.is_settled or not near) and (self._far.is_settled or not far)
        if not is_at_rest or self._explained == (seen := (frozenset(near), in_view)):
            return
        self._explained = seen
        if len(theirs) in HAND_SIZES and self._ask_about_showdown(theirs, held - in_view):
            return
        if len(near) not in HAND_SIZES or far or self._is_from_the_last_deal(near):
            return
        kinds = [one.kind for one in explain(self.game, near, source=Source.STREAM)]
        if self.question and self.question.is_showdown:
            return  # that hand is to be scored first
        if kinds == [Kind.NEW_DEAL] or (self.game.table_in_play and not held):
            self._begin_deal(near)
        else:
            self.question = Question(near)

    def _ask_about_showdown(self, theirs: tuple[Card, ...], unseen: frozenset[Card]) -> bool:
        """Raise the question if these can be the opponent's cards. `unseen` are those of mine."""
        game, table = self.game, self.game.table_in_play
        is_my_discard = table and table.phase is Phase.DISCARD and table.turn == ME
        if table and is_my_discard and len(unseen) == 1 and table.taken not in unseen:
            game = game.after(Discard(ME, *unseen))  # it was laid face down
        kind = explain(game, theirs, source=Source.STREAM)[0].kind
        if kind not in SHOWDOWNS:
            return False
        asked = self.question
        if asked and asked.is_showdown and len({*asked.cards} & {*theirs}) <= settings.MAX_SHARED:
            return True  # the next deal has begun before the answer
        self.game, self.question = game, Question(theirs, is_showdown=kind is not Kind.THEIR_CARDS)
        return True

    def _is_from_the_last_deal(self, cards: tuple[Card, ...]) -> bool:
        """Whether these are the cards of a deal that has ended, which stay in view for a while."""
        ended = [deal.table for deal in self.game.deals[-2:] if not deal.table.is_in_play]
        if self.game.table_in_play and self.game.table_in_play.hands[ME]:
            return False
        hands = [set(hand) for table in ended[-1:] for hand in table.hands]
        return any(len(hand.intersection(cards)) > settings.MAX_SHARED + 1 for hand in hands)

    def _begin_deal(self, hand: tuple[Card, ...]) -> None:
        """Begin a deal with this hand, and catch up with what was played while it added up.

        If that would give me a card that was never read for sure, ask about it instead.
        """
        game = next_deal(self.game)
        since = min(map(self.near.first_seen, set(hand) - self._held() or hand))
        frames = [(seen, seconds) for time, seen, seconds in self._frames if time >= since]
        starts, dealt = openings(game, hand), _first_ten(frames)
        if len(dealt) == HAND_SIZE and set(dealt) != set(hand):
            starts += [
                (cost + settings.CHANGED_SINCE_DEALT, d) for cost, d in openings(game, dealt)
            ]
        beam = Beam(starts)
        for observation, seconds in frames:
            _follow(beam, observation, seconds)
        beam.recorded = beam.ranked[0]
        if unconfirmed := beam.recorded.held.difference(hand):
            doubts: dict[Card, list[Card]] = {card: [] for card in sorted(unconfirmed)}
            self.question = Question(beam.recorded.deal.table.hands[ME], doubts)
            return
        self._beam = beam
        self.game, self.question = game.with_deal(beam.recorded.deal), None
        self.overrides.renamed, self._in_doubt_since = {}, self._time


def _first_ten(frames: list[tuple[Observation, float]]) -> list[Card]:
    """Return the first cards to be seen in my hand for long enough, up to a hand of them."""
    shown, cards = defaultdict[Card, float](float), dict[Card, None]()
    for observation, seconds in frames:
        for card, chance in observation.in_hand.items():
            shown[card] += seconds * chance
            if shown[card] >= settings.CONFIRM_SECONDS:
                cards[card] = None
    return [*cards][:HAND_SIZE]


def _follow(beam: Beam, observation: Observation, seconds: float) -> None:
    """Update the beam, without a hand that is not plainly mine, or a pile that is my hand."""
    seen, held = likely(observation.in_hand), beam.ranked[0].held
    if len(seen - held) > settings.MAX_NEW_NEAR:
        return
    if len(likely(observation.in_pile) & held) > settings.MAX_NEW_TURNS:  # more than I can throw
        observation = replace(observation, cards=(), pile=PileView.HIDDEN)
    elif len(seen & held) < settings.MIN_KNOWN:
        elsewhere = tuple(seen._replace(hand=0) for seen in observation.cards)
        observation = replace(observation, cards=elsewhere)
    beam.update(observation, seconds)


def _beam_from(game: Game) -> Beam | None:
    table = game.table_in_play
    if table is None or not table.hands[ME]:
        return None
    return Beam([(0, game.deals[-1])], count_plays(game.deals[-1]))
