"""The live view. The browser streams frames to a `CameraStream`, and sends its news on to here."""

import json
from dataclasses import replace
from typing import Any

from ginlens.page.camera_stream import Told
from ginlens.page.commands import LateTapError, command, to_json
from ginlens.page.game import answer, marks
from ginlens.page.game.correcting import choose_not_listed
from ginlens.page.game.entering import held, offer, record_game
from ginlens.page.game.playing import STARTS
from ginlens.page.game.steps import Step, late_knock
from ginlens.page.state import State
from ginlens.page.state.match import Camera, Caution, Draft, Match
from ginlens.page.state.parts import digest
from ginlens.page.view import Button, Chooser, View, chooser
from ginlens.words.moves import change_words
from ginlens.words.phrases import spoken
from solver.cards.card import Card
from solver.game.record import Game
from solver.game.situation import HAND_SIZE
from solver.game.tracker import ME, Overrides, Question, Source

_MISSED = "discards", "gets, discards"  # the tracker works these out when I next draw
_PARTIAL = Caution(
    "Not all of them could be read: spread them, or add the rest.", is_unread_card=True
)


def _context(state: State) -> dict[str, Any]:
    values, camera, game = answer.context(state), state.camera, state.match.game
    # A hand that was only looked at, in Hand, may be nobody's. The tracker is not told of it.
    has_hand = bool(values["hand"].cards and (state.match.draft or state.match.played is game))
    advice = values["advice"] if has_hand and not values["is_discreet"] else None
    overrides = Overrides(camera.renamed, camera.struck_out, camera.not_piled)
    live = {
        "roles": to_json(marks.roles(values["hand"], advice)),
        "names": to_json(camera.renamed),
        "words": spoken(advice.headline) if advice and state.settings.speak else "",
        "record": json.dumps(to_json(Told(_epoch(state), str(state.match.played), overrides))),
    }
    step = values["step"]
    if step and not values["is_asking"]:
        step = _for_the_camera(step, game)
    values["is_showdown"] |= _PARTIAL in values["hand"].cautions
    return values | {"live": live, "step": step, "has_hand": has_hand}


def _for_the_camera(step: Step, game: Game) -> Step:
    """Put the cards to tap behind a button, which leaves their room to the picture."""
    if step.buttons == STARTS:
        return replace(step, question="Play on: the camera follows. Or say:")
    buttons = [button for button in step.buttons if button.tap.value.get("move") not in _MISSED]
    if (knock := late_knock(game)) and knock not in buttons:
        buttons.append(knock)
    if step.keys:
        buttons.append(
            Button(step.keys_title.removeprefix("Or "), choose_by_tap.tap(step.keys_title))
        )
    return Step(step.question, buttons)


@chooser("choose-by-tap")
def choose_by_tap(state: State, title: str) -> Chooser:
    """Offer the next step's keys, for a move that the camera has missed."""
    step = answer.context(state)["step"]
    if not step or step.keys_title != title:  # the camera has seen that move
        raise LateTapError
    way_out = [Button("Not listed?", choose_not_listed.tap())] if step.leaves_cards_out else []
    return Chooser(step.keys_title.removeprefix("Or "), step.keys, way_out)


@command("steady")
def steady(
    state: State, epoch: str, game: str, question: Question | None, overrides: Overrides
) -> None:
    """Take in the tracker's record and its question, unless the player has edited it since."""
    match = state.match
    if epoch != _epoch(state):
        return
    before, after = match.played, Game.parse(game, any_length=True)
    if after != before:
        words = change_words(before, after) or "What the camera saw"
        record_game(state, after, words, is_new_deal=_is_new_deal(before, after))
        match.photo, match.is_only_looking = None, False
    if question:
        cautions = [_PARTIAL] * (HAND_SIZE - len(question.cards)) if question.is_partial else []
        draft = Draft(list(question.cards), dict(question.doubts), cautions, source=Source.STREAM)
        match.game, match.draft = after, draft
    elif match.draft and match.draft.source is Source.STREAM and _is_the_trackers(state):
        match.draft = None
    state.reply.to_top = False
    state.camera = Camera(**vars(overrides), epoch=epoch, reported=_digest_of(match))


@command("freeze")
def freeze(state: State, cards: list[Card], doubts: dict[Card, list[Card]]) -> None:
    """Take in what the camera has seen so far, for the player to check."""
    if set(cards) <= set(held(state.match).cards):
        return
    caution = Caution("The picture was frozen before the hand had settled.")
    offer(state, Draft(cards, doubts, [caution], source=Source.STREAM), "The frozen picture")
    state.reply.to_top = False


def _is_the_trackers(state: State) -> bool:
    """Whether the draft is the tracker's question, as it was asked."""
    return state.camera.reported == _digest_of(state.match)


def _is_new_deal(before: Game, after: Game) -> bool:
    hands = [game.deals[-1].table.hands[ME] if game.deals else () for game in (before, after)]
    return len(after.deals) != len(before.deals) or not {*hands[0]} & {*hands[1]}


def _epoch(state: State) -> str:
    """Name the player's last edit of the record. It is the same while only the tracker edits it."""
    camera, now = state.camera, _digest_of(state.match)
    return camera.epoch if now == camera.reported else digest(f"{now} {camera.reported}")


def _digest_of(match: Match) -> str:
    asked = match.draft.cards if match.draft and match.draft.source is Source.STREAM else ()
    return digest(f"{match.played} {asked}")


VIEW = View(_context)
