"""Everything as one file, for another browser or for safe keeping. docs/games.md has the format."""

import json

from ginlens.page.state import codec, merging
from ginlens.page.state.parts import SHARED_PARTS, State
from ginlens.page.state.store import ASIDE, KEPT, OLD_KEY, PREFIX, Store, texts_in
from solver.errors import InputError
from solver.game.record import Game

EXPORT_VERSION = 1
LONGEST_EXPORT = 10_000_000


def exported(state: State) -> str:
    saved = {PREFIX + name: codec.encoded(getattr(state, name)) for name in SHARED_PARTS}
    saved |= {KEPT + name: codec.encoded(kept) for name, kept in state.kept.items()}
    saved |= {ASIDE + name: text for name, text in state.aside.items()}
    return json.dumps({"ginlens": "export", "version": EXPORT_VERSION, "saved": saved}, indent=1)


def take_in(state: State, text: str) -> str:
    """An export, or one game's text. Says what came of it."""
    if len(text) > LONGEST_EXPORT:
        raise InputError("It is over 10 MB, more than a browser can hold: choose an export.")
    if not text.lstrip("\ufeff \t\r\n").startswith("{"):
        state.keep(Game.parse(text), "imported")
        return "The game is in the list."
    other = Store(_saved_in(text.lstrip("\ufeff")), {})
    if other.newer:
        raise InputError("A newer ginlens saved it: update this one, and import it again.")
    kept_before = len(state.kept)
    merging.merge(state, other.state)
    state.reply.notices += other.state.reply.notices
    more = " Earlier games are under Games." if len(state.kept) > kept_before else ""
    return f"Your game and your lessons have been brought in.{more}"


def _saved_in(text: str) -> dict[str, str]:
    try:
        export = json.loads(text)
        if export.get("ginlens") != "export" and export["version"] == 1:
            return {OLD_KEY: text}  # the first release's link to the secure page
        if export["version"] > EXPORT_VERSION:
            raise InputError("A newer ginlens saved it: update this one, and import it again.")
        return texts_in(export["saved"])
    except InputError:
        raise
    except codec.UNREADABLE:
        raise InputError("It is cut short, or is not from ginlens: export it again.") from None
