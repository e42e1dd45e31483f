"""Getting the player's hand into the record, from a photo or by hand, and correcting it."""

from ginlens.page import drafts, photos
from ginlens.page.advice_cache import advice_on
from ginlens.page.commands import LateTapError, command
from ginlens.page.game.playing import came_from, going_on_to, last_deal, leave_last_deal
from ginlens.page.state import State
from ginlens.page.state.match import Draft, Match, Photo
from ginlens.page.view import Button, Chooser, Keys, Picker, Shot, chooser
from ginlens.words.moves import change_words, plays_added
from solver.cards.card import DECK, Card
from solver.errors import InputError
from solver.game import corrections, endings
from solver.game.moves import Holds
from solver.game.record import Game
from solver.game.record.table import Phase
from solver.game.situation import HAND_SIZE
from solver.game.tracker import ME, Explanation, Kind, Source, explain, joining, next_deal


def use_photo(state: State, shot: Shot) -> None:
    """Take a photo's hand as the player's own."""
    reading, draft = shot.reading, drafts.photographed(shot.reading)
    axes = {detection.card: detection.axis for detection in reading.detections}
    apart = [card for card in reading.cards if card not in (*reading.hand, reading.upcard)]
    state.match.photo = Photo(shot.name, reading.size, list(reading.hand), axes, apart)
    state.reply.photo = shot.preview()
    state.go_to("hand")
    _doubt_what_was_corrected(state, draft)
    draft = drafts.combined(state.match.draft, draft)
    offer(state, draft, "The new photo")


def _doubt_what_was_corrected(state: State, draft: Draft) -> None:
    """Doubt a card that the player corrected before, as a repeat would look like a turn."""
    before = set(held(state.match).cards)
    missing = before.difference(draft.cards)
    is_same_deal = 2 * len(missing) < len(before)
    for read, true in state.camera.renamed.items() if is_same_deal else ():
        if read in draft.cards and true in missing:
            draft.doubts[read] = [true]


def offer(state: State, draft: Draft, words: str) -> None:
    """Make this the draft, and record it at once if it is sure and one explanation fits it."""
    state.match.draft = draft
    state.did(words)
    explanations = explanations_of(state.match)
    if len(explanations) == 1:
        _accept(state, explanations[0], words)


def explanations_of(match: Match) -> list[Explanation]:
    """Return the ways in which a settled draft could follow from the record."""
    draft, game = match.draft, match.game
    if draft is None or not draft.is_whole:
        return []
    upcard = None if draft.upcard in draft.cards else draft.upcard
    advised, is_empty = _advised_discard(game), draft.is_pile_empty
    found = explain(game, draft.cards, upcard, draft.source, advised, is_pile_empty=is_empty)
    if draft.source is Source.STREAM or _is_following(match):
        return found
    kinds, table = [explanation.kind for explanation in found], game.table_in_play
    # Until the game is followed, a typed hand is a correction, unless it adds a card to draw.
    is_my_draw = table and table.turn == ME and table.phase is not Phase.DISCARD
    is_turn = draft.source is Source.PHOTO or (is_my_draw and len(draft.cards) > HAND_SIZE)
    if (Kind.PLAYED in kinds and is_turn) or kinds == [Kind.RECORD_WRONG]:
        return found
    looked_at = next_deal(match.played).after(*joining(draft.cards, upcard))
    return [Explanation(Kind.NEW_DEAL, looked_at)]


def _is_following(match: Match) -> bool:
    """Whether the last deal was begun or followed on the page, and not merely scored there."""
    if match.is_only_looking or not match.game.deals:
        return False
    deal = match.game.deals[-1]
    return not deal.table.result or any(isinstance(move, Holds) for move in deal.moves)


def held(match: Match) -> Draft:
    """Return the hand that is on show, as a draft that can be edited."""
    table = match.game.table_in_play
    return match.draft or Draft(list(table.hands[ME]) if table else [])


def _advised_discard(game: Game) -> Card | None:
    table = game.table_in_play
    if table and table.phase is Phase.DISCARD and table.turn == ME and table.knows_hand(ME):
        return None if table.lacks_first_upcard else advice_on(game.situation()).discard
    return None


def record_game(state: State, game: Game, words: str, *, is_new_deal: bool) -> None:
    """Make this the game in play, and say so if that leaves a deal unscored."""
    match = state.match
    if is_new_deal:
        played = match.played
        leave_last_deal(state)
        if played.deals and played.deals[-1].has_plays and not played.deals[-1].table.result:
            state.reply.notices.append(
                f"That is a new deal, and hand {len(played.deals)} is not scored. "
                "Tap it on the score sheet to score it, or Undo to go back to it."
            )
    elif game.deals and game.deals[-1].table.showdown:
        match.end_showdown()
    match.game, match.draft = going_on_to(state, game) if is_new_deal else game, None
    state.did(words)


def _accept(state: State, explanation: Explanation, words: str) -> None:
    match, kind, draft = state.match, explanation.kind, held(state.match)
    if kind is Kind.IGNORED:
        match.photo = None
    if kind is Kind.THEIR_CARDS:  # Score says what is wrong with them, and takes corrections
        match.shown = Draft(list(match.game.deals[-1].table.hands[ME])), Draft(draft.cards)
    if explanation.depends_on_melds:  # the knock is recorded, and Score asks how they were laid
        knocked = explanation.game.with_deal(explanation.game.deals[-1].up_to(-1))
        match.shown, explanation = (Draft(), Draft(draft.cards)), Explanation(kind, knocked)
        state.go_to("score")
    if kind is Kind.THEIR_CARDS or (kind is Kind.IGNORED and endings.awaited_showdown(match.game)):
        state.go_to("score")
    if kind is Kind.PLAYED:
        if len(added := plays_added(match.game, explanation.game)) > 1 and not state.screen.is_live:
            state.reply.notices.append(f"Worked out from that hand: {'. '.join(added)}.")
        words = change_words(match.game, explanation.game) or words
    is_followed = draft.source is Source.STREAM or _is_following(match)
    record_game(state, explanation.game, words, is_new_deal=kind is Kind.NEW_DEAL)
    match.is_only_looking = not is_followed


@command("explanation")
def choose_explanation(state: State, kind: Kind) -> None:
    """Record the explanation that the player has chosen."""
    for explanation in explanations_of(state.match):
        if explanation.kind == kind:
            is_knock = kind in (Kind.I_KNOCKED, Kind.THEY_KNOCKED)
            words = "The knock and its score" if is_knock else "The answer about that hand"
            return _accept(state, explanation, words)
    raise LateTapError


def _enter(state: State, draft: Draft, words: str) -> None:
    state.match.photo = None
    offer(state, draft, words)


@command("type")
def type_hand(state: State, cards: str) -> None:
    """Take typed cards as the player's hand."""
    _enter(state, drafts.typed(cards), "The cards typed")


@command("pick")
def pick_hand(state: State, cards: list[Card]) -> None:
    """Take picked cards as the player's hand."""
    if cards:
        _enter(state, Draft(cards), "The cards picked")


@command("edit")
def edit_hand(state: State, edit: drafts.Edit) -> None:
    """Correct the hand on show, in the draft or else in the record."""
    match, draft = state.match, held(state.match)
    before, photo = list(draft.cards), match.photo
    names = drafts.apply(draft, edit)
    if photo and set(photo.hand) == set(before):
        photo.hand = list(draft.cards)
        photo.axes = {names.get(card, card): axis for card, axis in photo.axes.items()}
        photo.left_out = [card for card in photo.left_out if card not in draft.cards]
    if photo or state.screen.is_live:
        state.camera.rename(names)
    words = next((f"{old.label} changed to {new.label}" for old, new in names.items()), "")
    if match.draft is None and names:
        match.game = match.game.with_deal(corrections.renamed(match.game.deals[-1], names))
        state.did(words)
    elif match.draft is None and draft.is_whole and not last_deal(state).has_plays:
        match.game = match.game.with_deal(corrections.with_hand(last_deal(state), ME, draft.cards))
        state.did("The change of cards")
    elif match.draft is None and match.played.table_in_play and match.game.deals[-1].has_plays:
        raise InputError("The moves say how many cards you hold: put one of them right.")
    else:
        offer(state, draft, words if names.keys() - names.values() else "The change of cards")


@command("drop-draft")
def drop_draft(state: State) -> None:
    """Discard the draft, and go back to the recorded hand."""
    state.match.draft = state.match.photo = None
    state.did("Going back to the hand as it was")


@command("download-photo")
def download_photo(state: State, name: str, url: str) -> None:
    """Download the photo with its labels, to fine-tune on."""
    if state.match.photo is None:
        raise LateTapError
    picture = photos.uploaded({"name": name, "url": url})
    state.reply.download = photos.labelled_archive(state.match.photo, picture)


@chooser("choose-card")
def choose_card(state: State, card: Card) -> Chooser:
    """Ask what a card of the hand should be instead."""
    match = state.match
    for_draft = drafts.card_chooser(held(match), card, edit_hand.tap)
    table = match.game.table_in_play
    if match.draft or table is None:
        return for_draft
    deal = match.game.deals[-1]
    buttons = [] if deal.has_plays and not match.is_only_looking else list(for_draft.buttons)
    if card in corrections.cards_of_unknown_source(deal, ME):
        words = "It is not from the pile" if card == table.taken else "Just taken from the pile"
        buttons.append(Button(words, came_from.tap(None if card == table.taken else card)))
    keys = Keys(table.unplaced, lambda right: edit_hand.tap(drafts.Change(card, right)))
    return Chooser(for_draft.title, keys, buttons)


@chooser("choose-added")
def choose_added(state: State) -> Chooser:
    """Ask for a missing card, or for all of them if several are missing."""
    hand = held(state.match)
    if len(hand.cards) >= 9:
        return drafts.adding_chooser(hand, edit_hand.tap)
    picker = Picker(DECK, hand.cards, lambda cards: edit_hand.tap(drafts.Replace(cards)))
    return Chooser("Pick the cards", picker=picker)


@chooser("choose-hand")
def choose_hand(state: State) -> Chooser:
    """Ask for a whole hand, card by card."""
    return Chooser("Pick the cards", picker=Picker(DECK, (), pick_hand.tap))
