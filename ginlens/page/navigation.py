"""The taps that move about the page: between views, into a chooser, and back."""

from ginlens.page.setup import SETUP
from ginlens.page.state import State
from ginlens.page.view import Chooser, LateTapError
from ginlens.page.views import TABS, VIEWS
from solver.cards.card import Card
from solver.errors import InputError

_CHOOSERS = {name: make for view in VIEWS.values() for name, make in view.choosers.items()}
_SWITCHES = ("guess_first", "speak", "four_colours")


def chooser_of(state: State) -> Chooser | None:
    """It closes by itself when what it was about has gone."""
    name, _, about = (state.screen.chooser or "").partition(" ")
    try:
        return _CHOOSERS[name](state, about) if name in _CHOOSERS else None
    except InputError:
        state.screen.chooser = None
        return None


def depth_of(state: State) -> int:
    """How many times the browser's Back stays within the page."""
    screen = state.screen
    views = [*screen.came_from, screen.view]
    pages = sum(1 + VIEWS[view].depth(state) for view in views if view in VIEWS)
    return pages - (views[0] == "hand") + (screen.chooser is not None)


def _back(state: State, _: object) -> None:
    screen = state.screen
    if screen.chooser:
        screen.chooser = None
        return
    state.reply.to_top = True
    if VIEWS[screen.view].depth(state):
        VIEWS[screen.view].back(state)
    elif screen.came_from and screen.came_from[-1] in VIEWS:
        screen.view = screen.came_from.pop()
    else:
        state.go_to("hand")


def _view(state: State, view: str) -> None:
    if view not in VIEWS:
        raise KeyError(view)
    (state.go_to if view in TABS else state.step_into)(view)


def _open(state: State, chooser: str) -> None:
    name, _, about = chooser.partition(" ")
    if name:
        state.screen.chooser = chooser
        state.screen.ticked = list(_CHOOSERS[name](state, about).ticked or ())


def _tick(state: State, code: str) -> None:
    card, screen = Card.parse(code), state.screen
    if screen.chooser is None:
        raise LateTapError
    others = [ticked for ticked in screen.ticked if ticked != card]
    screen.ticked = others if card in screen.ticked else [*others, card]


ACTIONS = {
    "show": lambda *_: None,
    "wait": lambda *_: SETUP.compiled.wait(0.3),
    "view": _view,
    "back": _back,
    "open": _open,
    "tick": _tick,
} | {
    name.replace("_", "-"): lambda state, on, name=name: setattr(state.settings, name, bool(on))
    for name in _SWITCHES
}
