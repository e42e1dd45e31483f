"""What a view is made of. A view turns a tap into a move and draws the record, and has no rules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ginlens.page.state import State
from solver.cards.card import Card
from solver.errors import InputError
from vision.reading import Reading

Actions = Mapping[str, Callable[[State, Any], object]]


class LateTapError(InputError):
    """What the tap was meant for has gone."""

    def __init__(self) -> None:
        super().__init__("That no longer applies: look again, and tap once more.")


@dataclass(frozen=True)
class Button:
    words: str
    action: str
    value: str = ""
    is_primary: bool = False


@dataclass(frozen=True)
class Keys:
    """Cards to tap. A tap sends `action`, with `prefix` and then the card as its value."""

    action: str
    cards: Collection[Card]
    prefix: str = ""


@dataclass(frozen=True)
class Chooser:
    """With `ticked` it takes several cards, and sends them all when the player is done."""

    title: str
    keys: Keys
    buttons: Sequence[Button] = ()
    ticked: Sequence[Card] | None = None


@dataclass(frozen=True)
class Shot:
    """A photo that has been read. `target` is what the button that asked for it said."""

    reading: Reading
    name: str
    target: str
    preview: Callable[[], str]


@dataclass(frozen=True)
class View:
    """Actions and choosers have names of their own across all views, as a tap can come late."""

    context: Callable[[State], dict[str, Any]]
    actions: Actions = field(default_factory=dict)
    choosers: Mapping[str, Callable[[State, str], Chooser]] = field(default_factory=dict)
    use_photo: Callable[[State, Shot], None] | None = None  # or else it is the player's hand
    # For a view with pages of its own: how many are open, and how to close the last.
    depth: Callable[[State], int] = lambda _: 0
    back: Callable[[State], object] = lambda _: None
    needs_archive: bool = False  # `state.kept` and `state.aside`
