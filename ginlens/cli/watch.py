"""`ginlens watch`: follows a game in a camera or a video, and advises on each steady hand."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ginlens import api
from ginlens.advice import Advice, advice_for
from ginlens.cli import terminal
from ginlens.cli.recording import Recording
from ginlens.observing import observation_of
from ginlens.words.moves import move_words
from solver.advice.evaluation import Effort
from solver.cards.card import Card, codes
from solver.errors import InputError
from solver.game.moves import FirstUpcard, Scored
from solver.game.record import Game
from solver.game.rules import Rules
from solver.game.situation import HAND_SIZES
from solver.game.tracker import ME, SHOWDOWNS, Explanation, Kind, Source, Tracker, explain
from vision.reading import Reading, Trouble

_HINT_AFTER_SECONDS = 10  # of a camera without a hand
_CAUSES = {
    Trouble.DARK: "the picture is too dark: add light",
    Trouble.SMALL: "the cards are too small in the picture: move closer",
}
_GUESSES = {
    Kind.I_KNOCKED: "you knocked, though the opponent could have",
    Kind.THEY_KNOCKED: "the opponent knocked, though you could have",
    Kind.THEIR_CARDS: "these are the opponent's cards, but the rules allow no knock with them",
    Kind.PLAYED: "a turn was played, and no card was misread",
    Kind.RECORD_WRONG: "a card was misread earlier",
    Kind.PILE_WRONG: "a card of the pile was misread earlier",
    Kind.PLAYED_UNSEEN: "this is the same deal, some turns on",
    Kind.NEW_DEAL: "this is a new deal",
}
_UNCLEAR = "the cards are never clear for long enough: spread them, and hold still"
_NO_CARDS = "no cards can be made out: hold them closer, with each top corner showing"


def watch_game(arguments: Namespace, rules: Rules) -> None:
    """Run the command. Raises `InputError` if a video ends without having shown a hand."""
    from vision.io.video import frames
    from vision.live.stream import Watcher

    watcher = Watcher(api.scanner(arguments.models))
    readings = ((watcher.read(frame, time), time) for frame, time in frames(arguments.source))
    recording = Recording(arguments.record, arguments.source)
    recording.keep(Game.new(rules=replace(rules, first_upcard=None)))
    printed, told, scored = set[Card](), set[str](), 0
    for moment in _moments(readings, rules, is_camera=arguments.source.isdigit()):
        game, cards = moment.game, moment.hand
        recording.keep(game)
        if moment.guess:
            terminal.print_error(f"At {moment.seconds:.1f} s ginlens had to guess: {moment.guess}.")
        results = [result for result in game.sheet.results if result]
        if len(results) > scored and not arguments.json:
            print(
                f"{move_words(Scored(*results[-1]), game)}: {game.scores[ME]} to {game.scores[1]}."
            )
        is_new_hand, scored = bool(cards) and set(cards) != printed, len(results)
        if not is_new_hand and (arguments.json or not cards or game.mover != ME):
            continue
        printed, advice = set(cards), _advice(game, cards, told)
        if arguments.json:
            line = {"time": round(moment.seconds, 2), "cards": codes(cards)}
            terminal.print_json(line | {"advice": advice and advice.to_dict()})
        elif is_new_hand or advice:
            terminal.print_moment(moment.seconds, cards, advice)


class Moment(NamedTuple):
    """The game after a change. `hand` is empty while my cards are in doubt, or are not in play."""

    seconds: float
    game: Game
    hand: tuple[Card, ...]
    guess: str = ""  # what was recorded without being sure


class Follower:
    """Runs the tracker with nobody to ask, so it takes the likeliest answer to each question."""

    def __init__(self, rules: Rules) -> None:
        self._tracker = Tracker(Game.new(rules=replace(rules, first_upcard=None)))
        self._first_upcard = rules.first_upcard
        self._last: object = None

    def update(self, reading: Reading, seconds: float) -> Moment | None:
        """Take in one frame, and return the new state of the game if it has changed."""
        tracker, guess = self._tracker, ""
        tracker.update(observation_of(reading), seconds)
        game, question = tracker.game, tracker.question
        if question and question.is_partial:
            guess = "these are the opponent's cards, but not all of them could be read"
        elif question and (question.doubts or len(question.cards) not in HAND_SIZES):
            game, guess = tracker.likeliest, "a card of your hand is in doubt"
        elif question:
            first, *others = explain(game, question.cards, source=Source.STREAM)
            guess = _GUESSES.get(first.kind, "") if _is_open(first, others) else ""
            if first.depends_on_melds:
                guess = guess or "of equal melds, the knocker laid those that score best"
            if first.kind is not Kind.THEIR_CARDS:  # left open: later frames may mend it
                tracker.answer(first)
            game = tracker.game
        if (named := _with_first_upcard(game, self._first_upcard)) != game and not tracker.question:
            tracker.tell(game := named)
        hand = () if tracker.question else tracker.hand
        if (now := (game, set(hand), tracker.question is None)) == self._last:
            return None
        self._last = now
        return Moment(seconds, game, hand, guess)


def _is_open(first: Explanation, others: list[Explanation]) -> bool:
    """Return whether `first` is a guess. A showdown is one only if either could have knocked."""
    if first.kind in (Kind.I_KNOCKED, Kind.THEY_KNOCKED):
        return any(other.kind in SHOWDOWNS for other in others)
    return bool(others)


def _moments(
    readings: Iterable[tuple[Reading, float]], rules: Rules, *, is_camera: bool
) -> Iterator[Moment]:
    """Yield each change of the game. If no hand is seen, warn of a camera, or raise for a file."""
    follower, causes, is_done = Follower(rules), Counter[str](), False
    for reading, seconds in readings:
        if moment := follower.update(reading, seconds):
            is_done |= bool(moment.hand)
            yield moment
        causes[_cause(reading)] += 1
        if not is_done and is_camera and seconds > _HINT_AFTER_SECONDS:
            is_done = True
            terminal.print_error(_why_no_hand(causes))
    if not is_done:
        raise InputError(_why_no_hand(causes))


def _cause(reading: Reading) -> str:
    """Return why this frame may show no usable hand."""
    troubles = {concern.trouble for concern in reading.concerns}
    otherwise = _UNCLEAR if reading.hand else _NO_CARDS
    return next((words for trouble, words in _CAUSES.items() if trouble in troubles), otherwise)


def _why_no_hand(causes: Counter[str]) -> str:
    """Name the commonest cause. "No cards" comes last, as small cards show in only some frames."""
    telling = [cause for cause, n in causes.most_common() if n > causes.total() / 10]
    cause = next((cause for cause in telling if cause != _NO_CARDS), _NO_CARDS)
    return f"No hand was seen, as {cause}."


def _with_first_upcard(game: Game, card: Card | None) -> Game:
    """Give the first deal the upcard that was named on the command line, if it lacks one."""
    if card and len(game.deals) == 1 and game.deals[0].table.lacks_first_upcard:
        with suppress(InputError):
            return game.after(FirstUpcard(card))
    return game


def _advice(game: Game, cards: tuple[Card, ...], told: set[str]) -> Advice | None:
    """Advise on the cards in view. A reason for giving no advice is printed once."""
    if len(cards) not in HAND_SIZES:
        return None
    table = game.table_in_play
    try:
        if table is None or set(table.hands[ME]) != set(cards):  # not a hand of this deal
            return api.advise(cards, rules=table.rules if table else game.rules)
        return advice_for(game.situation(ME), Effort.NORMAL)
    except InputError as error:
        if str(error) not in told:
            told.add(str(error))
            terminal.print_error(error)
        return None
