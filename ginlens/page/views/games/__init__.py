"""The games that have been kept, and the files that carry them to another browser."""

from datetime import date
from typing import Any

from ginlens.page import files
from ginlens.page.state import State, transfer
from ginlens.page.state.learning import Practice
from ginlens.page.state.match import Match
from ginlens.page.state.parts import Kept
from ginlens.page.view import LateTapError, View
from solver.advice.players import Level
from solver.errors import InputError
from solver.game.following import ME, THEM
from solver.game.moves import Holds
from solver.game.record import Game
from solver.game.record.reading import decoded


def game_named(state: State, name: str) -> Game:
    """`table` and `practice` are the games in play, and any other name is that of a kept one."""
    in_play = {"table": state.match.game, "practice": state.practice.game}
    if (game := in_play[name] if name in in_play else _kept(state, name).game) is None:
        raise LateTapError
    return game


def _context(state: State) -> dict[str, Any]:
    today, practice = str(date.today()), state.practice
    in_play = {"table": Kept(state.match.game, "table", today)} if state.match.game.deals else {}
    if practice.game:
        in_play["practice"] = Kept(practice.game, "practice", today, practice.level)
    newest_first = sorted(state.kept.items(), key=lambda item: item[1].day, reverse=True)
    return {"in_play": in_play, "earlier": dict(newest_first)}


def _kept(state: State, name: str) -> Kept:
    if name not in state.kept:
        raise LateTapError
    return state.kept[name]


def _resume(state: State, name: str) -> None:
    kept = _kept(state, name)
    del state.kept[name]
    if kept.origin == "practice" and kept.level in list(Level):
        if state.practice.game:
            state.keep(state.practice.game, "practice", state.practice.level)
        state.practice = Practice(Level(kept.level), state.practice.seed, kept.game)
        state.go_to("practice")
    else:
        state.keep(state.match.game, "table")
        game = kept.game.turned_round() if _is_from_the_second_seat(kept.game) else kept.game
        state.match = Match(game.seen_by(game.players[ME]))
        if state.match.game != game:  # it has cards that the player would not see
            state.kept[name] = kept
        state.go_to("hand" if kept.game.table_in_play else "score")
        state.did("Opening that game")


def _is_from_the_second_seat(game: Game) -> bool:
    holders = {m.player for deal in game.deals for m in deal.moves if isinstance(m, Holds)}
    return holders == {THEM}


def _delete(state: State, name: str) -> None:
    _kept(state, name)
    del state.kept[name]
    state.did("Deleting that game", to_top=False)


def _download_game(state: State, name: str) -> None:
    day = state.kept[name].day if name in state.kept else date.today()
    text = str(game_named(state, name))
    state.reply.download = files.download(
        f"game-{day}.gin", "application/octet-stream", text.encode()
    )


def _export(state: State, _: object) -> None:
    content = transfer.exported(state).encode()
    state.reply.download = files.download(
        f"ginlens-{date.today()}.json", "application/json", content
    )


def _import(state: State, file: dict[str, str]) -> None:
    try:
        state.reply.notices.append(transfer.take_in(state, decoded(files.content_of(file))))
    except InputError as error:
        raise InputError(f"{file['name']!r} cannot be imported. {error}") from None


def _arrive(state: State, carried: str) -> None:
    """The link to the secure page brings the game along, as that page has storage of its own."""
    state.go_to("live")
    try:
        transfer.take_in(state, carried)
    except InputError:
        state.reply.notices.append("That link was cut short: export the game, and import it here.")


VIEW = View(
    _context,
    {
        "resume": _resume,
        "delete-game": _delete,
        "download-game": _download_game,
        "export": _export,
        "import": _import,
        "arrive": _arrive,
    },
    needs_archive=True,
)
