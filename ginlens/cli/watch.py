"""`ginlens watch`: follows a game in a camera or a video, and advises on each steady hand."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

from ginlens import api
from ginlens.advice import Advice, advice_for
from ginlens.cli import terminal
from solver.advice.engine.race import Effort
from solver.cards.card import Card, codes
from solver.errors import InputError
from solver.game.following import ME, Sight, Source, follow
from solver.game.moves import FirstUpcard
from solver.game.record import Game
from solver.game.rules import Rules
from solver.game.situation import HAND_SIZES


def watch_game(arguments: Namespace, rules: Rules) -> None:
    from vision.live.stream import Watcher
    from vision.live.video import frames

    game = Game.new(rules=replace(rules, first_upcard=None))
    watcher = Watcher(api.scanner(arguments.models))
    for frame, seconds in frames(arguments.source):
        if not watcher.see(frame, seconds)[1]:
            continue
        cards, advice = watcher.hand.cards, None
        if len(cards) in HAND_SIZES:
            game = follow(game, Sight(cards, source=Source.STREAM))[0].game
            game = _with_first_upcard(game, rules.first_upcard)
            advice = _advice(game)
        if arguments.json:
            line = {"time": round(seconds, 2), "cards": codes(cards)}
            terminal.print_json(line | {"advice": advice and advice.to_dict()})
        else:
            terminal.print_moment(seconds, cards, advice)


def _with_first_upcard(game: Game, card: Card | None) -> Game:
    """The one on the command line is about the first deal only."""
    if card and len(game.deals) == 1 and game.deals[0].table.lacks_first_upcard:
        with suppress(InputError):
            return game.after(FirstUpcard(card))
    return game


def _advice(game: Game) -> Advice | None:
    try:
        return advice_for(game.situation(ME), Effort.NORMAL, seed=0)
    except InputError as error:
        terminal.print_error(error)
        return None
