"""Turns a part of the state into JSON and back, saving what it can of one that is damaged."""

import json
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any, TypeVar, get_origin

from cattrs import BaseValidationError, Converter
from cattrs.errors import ForbiddenExtraKeysError

from solver.cards.card import Card
from solver.errors import InputError
from solver.game.record import Game

VERSION = 2
Part = TypeVar("Part")
UNREADABLE = (
    BaseValidationError, ForbiddenExtraKeysError, ValueError, TypeError, LookupError,
    AttributeError, RecursionError,
)  # fmt: skip


class NewerVersionError(Exception):
    """A later ginlens saved this, and it must be left as it is."""


def encoded(part: object) -> str:
    return json.dumps({"version": VERSION} | _CONVERTER.unstructure(part), separators=(",", ":"))


def decoded(text: str, kind: type[Part]) -> tuple[Part | None, bool]:
    """What could be read, and whether that was all of it."""
    try:
        values = json.loads(text)
        version = values.pop("version", None)
    except UNREADABLE:
        return None, False
    if type(version) is int and version > VERSION:
        raise NewerVersionError
    part, is_whole = salvaged(values, kind)
    return part, is_whole and version == VERSION


def salvaged(value: Any, kind: Any) -> tuple[Any, bool]:
    with suppress(*UNREADABLE):
        return structured(value, kind), True
    with suppress(*UNREADABLE):
        if kind in (Game, Game | None):
            return _readable_start(value), False
        if get_origin(kind) is dict:
            sound = ({key: item} for key, item in value.items() if _fits({key: item}, kind))
            return structured({k: v for entry in sound for k, v in entry.items()}, kind), False
        if is_dataclass(kind) and isinstance(kind, type):
            found = {
                f.name: salvaged(value[f.name], f.type)[0] for f in fields(kind) if f.name in value
            }
            return kind(**{name: item for name, item in found.items() if item is not None}), False
    return None, False


def structured(value: Any, kind: type[Part]) -> Part:
    return _CONVERTER.structure(value, kind)


def _fits(value: Any, kind: Any) -> bool:
    with suppress(*UNREADABLE):
        structured(value, kind)
        return True
    return False


def _readable_start(text: str) -> Game:
    """The game up to its first bad line."""
    try:
        return Game.parse(text)
    except InputError as error:
        if not error.line or error.line == 1:
            raise
        return Game.parse("\n".join(text.split("\n")[: error.line - 1]))


def _exactly(value: Any, kind: type[Part]) -> Part:
    """cattrs would make anything into a string or a truth value."""
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not {kind.__name__}")
    return value


_game_in = lru_cache(maxsize=64)(Game.parse)  # every tap brings the same text again
_CONVERTER = Converter(forbid_extra_keys=True)
for _kind in (str, int, bool):
    _CONVERTER.register_structure_hook_func(lambda kind, own=_kind: kind is own, _exactly)  # type: ignore[misc]
_CONVERTER.register_structure_hook(Card, lambda code, _: Card.parse(_exactly(code, str)))
_CONVERTER.register_structure_hook(Game, lambda text, _: _game_in(text))
_CONVERTER.register_unstructure_hook(Card, str)
_CONVERTER.register_unstructure_hook(Game, str)
