"""Reads the state out of the browser's storage, and says what to write back.

Only a part that has changed is written, so one tab never undoes what another has saved.
"""

from collections.abc import Mapping
from typing import Any

from ginlens.page.state import codec, merging, version_1
from ginlens.page.state.parts import SHARED_PARTS, TAB_PARTS, Kept, State

OLD_KEY, PREFIX = "ginlens", "ginlens."
KEPT, ASIDE = "ginlens.kept.", "ginlens.aside."
_TITLES = {
    "match": "game",
    "learning": "lessons",
    "practice": "practice game",
    "coaching": "puzzles",
}
_SET_ASIDE = "The original is set aside under Games, and goes into an export."

Texts = Mapping[str, str]


class Store:
    """`shared` is the browser's storage, and `own` is this tab's."""

    def __init__(self, shared: Texts, own: Texts) -> None:
        self.state = State()
        self.newer: list[str] = []  # the parts that a later ginlens saved
        self._texts = {"shared": shared, "own": own}
        self._places = dict.fromkeys(SHARED_PARTS, "shared") | dict.fromkeys(TAB_PARTS, "own")
        self._as_read: dict[str, str | None] = {}
        self._taken_over: list[str] = []
        for name in self._places:
            self._read_part(name)
        for key, text in shared.items():
            if key.startswith(KEPT):
                self._read_kept(key, text)
            elif key.startswith(ASIDE):
                self.state.aside[key.removeprefix(ASIDE)] = self._as_read[key] = text
        for place, texts in self._texts.items():
            if OLD_KEY in texts:
                self._take_over(place, texts[OLD_KEY])

    def changes(self) -> dict[str, dict[str, str | None]]:
        """For each storage, the keys to write, or with None to remove. Copies come first."""
        state = self.state
        shared = {ASIDE + name: text for name, text in state.aside.items()}
        shared |= {KEPT + name: codec.encoded(kept) for name, kept in state.kept.items()}
        texts: dict[str, dict[str, str]] = {"shared": shared, "own": {}}
        for name, place in self._places.items():
            texts[place][PREFIX + name] = codec.encoded(getattr(state, name))
        changes: dict[str, dict[str, str | None]] = {
            place: {key: text for key, text in now.items() if text != self._as_read.get(key)}
            for place, now in texts.items()
        }
        gone = [k for k in self._as_read if k.startswith((KEPT, ASIDE)) and k not in shared]
        changes["shared"] |= dict.fromkeys(gone)
        for place in self._taken_over:
            changes[place][OLD_KEY] = None
        return changes

    @property
    def newer_notice(self) -> str | None:
        titles = " and ".join(dict.fromkeys(_TITLES.get(name, name) for name in self.newer))
        return (
            f"A newer ginlens saved this browser's {titles}. That is left as it is, and changes "
            "to it here last only as long as this tab: update ginlens."
            if self.newer
            else None
        )

    def _read_part(self, name: str) -> None:
        key, place = PREFIX + name, self._places[name]
        part, is_whole = None, True
        if (text := self._texts[place].get(key)) is not None:
            try:
                part, is_whole = codec.decoded(text, type(getattr(self.state, name)))
            except codec.NewerVersionError:
                if place == "shared":
                    self.newer.append(name)
                    self._places[name] = "own"
                    return self._read_part(name)
        if part is not None:
            setattr(self.state, name, part)
        self._as_read[key] = codec.encoded(getattr(self.state, name)) if is_whole else None
        if text is not None and not is_whole and name not in TAB_PARTS:
            self._damaged(name, text)
        return None

    def _read_kept(self, key: str, text: str) -> None:
        try:
            kept, is_whole = codec.decoded(text, Kept)
        except codec.NewerVersionError:
            self.newer.append("earlier games")
            return
        self._as_read[key] = codec.encoded(kept) if is_whole else None
        if kept:
            self.state.kept[key.removeprefix(KEPT)] = kept
        if not is_whole:
            self._damaged("earlier games", text)

    def _damaged(self, name: str, text: str) -> None:
        self.state.set_aside(name, text)
        self.state.reply.notices.append(
            f"Part of the saved {_TITLES.get(name, name)} could not be read. "
            f"The rest has been opened. {_SET_ASIDE}"
        )

    def _take_over(self, place: str, text: str) -> None:
        """The first release kept everything under one key."""
        try:
            old, damaged = version_1.opened(text)
        except codec.NewerVersionError:
            self.newer.append("state")
            return
        merging.merge(self.state, old)
        if place == "own":
            self.state.screen.view = old.screen.view
        self.state.set_aside("version-1", text)
        self._taken_over.append(place)
        if damaged:
            self.state.reply.notices.append(
                f"Part of what was saved could not be read: the {', the '.join(damaged)}. "
                f"The rest has been opened. {_SET_ASIDE}"
            )


def texts_in(value: Any) -> dict[str, str]:
    items = value.items() if isinstance(value, dict) else ()
    return {key: text for key, text in items if isinstance(text, str)}
