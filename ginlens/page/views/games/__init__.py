"""The Games view: the kept games a page at a time, with export, import and erasing."""

from dataclasses import replace
from typing import Any

from ginlens.page import files
from ginlens.page.archive import kept_named
from ginlens.page.commands import LateTapError, command
from ginlens.page.state import State
from ginlens.page.state.parts import Place, Screen
from ginlens.page.state.records import PREFIX
from ginlens.page.state.summary import Summary
from ginlens.page.view import Button, Chooser, View, chooser
from ginlens.words.phrases import counted
from ginlens.words.rules import changes_from_preset
from solver.advice.players import Level
from solver.game.moves import Holds
from solver.game.record import Game
from solver.game.record.knowledge import as_seen_by
from solver.game.tracker import ME, THEM

PAGE_SIZE = 20


def _context(state: State) -> dict[str, Any]:
    screen, found = state.screen, list(state.kept.summaries().values())
    if words := screen.games_search.casefold().split():
        found = [summary for summary in found if _matches(summary, words)]
    last_page = max(0, len(found) - 1) // PAGE_SIZE
    page = max(0, min(screen.games_page, last_page))
    in_play = {"table": state.begun("table"), "practice": state.in_play("practice")}
    return {
        "in_play": [Summary.of(place, kept) for place, kept in in_play.items() if kept],
        "earlier": found[page * PAGE_SIZE :][:PAGE_SIZE],
        "found": len(found),
        "first": page * PAGE_SIZE + 1,
        "page": page,
        "last_page": last_page,
        "is_searchable": len(state.kept) > PAGE_SIZE or bool(words),
        "changes": changes_from_preset,
    }


def _matches(summary: Summary, words: list[str]) -> bool:
    text = " ".join([*summary.players, summary.played[:10], summary.origin]).casefold()
    return all(word in text for word in words)


@command("games-page")
def turn_page(state: State, page: int) -> None:
    """Show another page of the kept games."""
    state.screen.games_page, state.reply.to_top = page, True


@command("find-games")
def find(state: State, words: str) -> None:
    """Show only the kept games whose names, date or origin have all of these words."""
    state.screen.games_search, state.screen.games_page = words[:100], 0


@command("resume")
def resume(state: State, name: str) -> None:
    """Put a kept game back in play. The table's own rules and names stay as they are."""
    if name not in state.kept:
        raise LateTapError
    kept, game = state.kept[name], state.kept[name].game
    place: Place = (
        "practice" if kept.origin == "practice" and kept.level in list(Level) else "table"
    )
    if place == "table":
        game = game.turned_round() if _is_from_the_second_seat(game) else game
        game = game.seen_by(game.players[ME])
    # An imported file, and a record with cards that the player would not see, stay as they are.
    is_copy = kept.origin == "imported" or game != kept.game
    if not is_copy:
        state.kept.remove(name)
    state.put_away(place)
    state.put_in_play(replace(kept, game=game), place, copy_of=name if is_copy else "")
    if place == "practice":
        state.go_to("practice")
    else:
        state.go_to("hand" if game.table_in_play or state.match.draft else "score")
        state.did("Opening that game")
        state.reply.undoes_all = True


def _is_from_the_second_seat(game: Game) -> bool:
    holders = {m.player for deal in game.deals for m in deal.moves if isinstance(m, Holds)}
    return holders == {THEM}


@command("delete-game")
def delete(state: State, name: str) -> None:
    """Delete a kept game."""
    if name not in state.kept:
        raise LateTapError
    state.kept.remove(name)
    state.did("Deleting that game", to_top=False)


@command("download-game")
def download_game(state: State, name: str) -> None:
    """Give the browser one game as a .gin file. An imported one keeps its comments."""
    kept = kept_named(state, name)
    game = kept.game
    if name == "practice" and game.table_in_play:  # the file must not give the hand away
        game = game.with_deal(as_seen_by(game.deals[-1], ME))
    content = (kept.source or str(game)).encode()
    state.reply.download = files.download(
        f"game-{kept.played[:10]}.gin", "application/octet-stream", content
    )


@command("use-other-rules")
def use_other_rules(state: State, number: int) -> None:
    """Play by one of the table's other sets of rules."""
    if number not in range(len(state.table.other_rules)):
        raise LateTapError
    state.use_rules(state.table.other_rules[number])
    state.did("The change of rules", to_top=False)


@command("use-other-players")
def use_other_players(state: State, number: int) -> None:
    """Play under one of the table's other pairs of names."""
    if number not in range(len(state.table.other_players)):
        raise LateTapError
    if state.match.game.winner is not None:
        state.new_game()
    state.use_players(state.table.other_players[number])
    state.did("The new names", to_top=False)


@command("erase")
def erase(state: State) -> None:
    """Delete all that is saved for this player, and this tab's Undo steps with it."""
    steps = [step.key for step in (*state.history.undo, *state.history.redo)]
    state.shared.write(dict.fromkeys(state.shared.under(PREFIX)))
    state.own.write(dict.fromkeys([*steps, *(part.key for part in State.PARTS)]))
    state.reload()
    state.screen = Screen("games", ["hand"])
    state.reply.to_top = state.reply.must_save = True
    state.reply.notices.append("Everything has been erased.")


@chooser("choose-erase")
def confirm_erasing(state: State) -> Chooser:
    """Ask before erasing."""
    games = counted(len(state.summaries()), "game")
    return Chooser(
        f"Erase {games}, your lessons and your settings? This cannot be undone.",
        buttons=[Button("Erase everything", erase.tap())],
    )


VIEW = View(_context)
