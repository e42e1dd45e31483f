"""The one next thing that the page asks, from where the record stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ginlens.advice import Advice
from ginlens.page.game import playing
from ginlens.page.game.entering import choose_explanation, drop_draft
from ginlens.page.game.playing import STARTS, came_from, move_keys, start
from ginlens.page.view import Button, Keys
from ginlens.words.phrases import listed
from solver.cards.card import DECK, Card
from solver.game import moves
from solver.game.record import Game
from solver.game.record.table import Phase, Table
from solver.game.record.writing import words_of
from solver.game.situation import HAND_SIZE
from solver.game.tracker import ME, SHOWDOWNS, THEM, Explanation, Kind, as_knock

_IGNORE = Button("Ignore them", drop_draft.tap())


@dataclass(frozen=True)
class Step:
    """`question` stands over the buttons, and `keys_title` over the cards."""

    question: str = ""
    buttons: Sequence[Button] = ()
    keys_title: str = ""
    keys: Keys | None = None
    is_from_the_deck: bool = True  # or else the keys are the cards in the hand

    @property
    def leaves_cards_out(self) -> bool:
        """Whether the keys omit the cards that the record has elsewhere, perhaps by mistake."""
        return bool(self.keys and self.keys.cards != DECK and self.is_from_the_deck)


def next_step(game: Game, table: Table, advice: Advice | None) -> Step:
    """Return what to ask next. Without `advice`, no button is singled out."""
    if table.turn is None:
        return _where_are_we(game)
    step = _step_in_play(game, table, advice)
    if game.deals[-1].has_plays or table.phase is Phase.DISCARD:
        return step
    # Until the first move, who is to make it may be a guess.
    doubt = "Just dealt?" if table.is_joined else f"Not {('my', 'their')[table.turn]} go?"
    return replace(step, buttons=[*step.buttons, Button(doubt, playing.choose_start.tap())])


def looking_step(table: Table) -> Step:
    """Return the one question, if any, that the advice on a single hand still needs."""
    if table.lacks_first_upcard:
        return Step(
            buttons=[
                Button("Which card was turned up first?", playing.choose_first_upcard.tap(), True)
            ]
        )
    if len(table.hands[ME]) > HAND_SIZE or table.phase is Phase.DISCARD:
        return Step()
    upcard = table.top if table.turn == ME else None
    words = f"The upcard is not {upcard.label}" if upcard else "What is the upcard?"
    return Step(buttons=[Button(words, playing.choose_upcard.tap(), upcard is None)])


def _step_in_play(game: Game, table: Table, advice: Advice | None) -> Step:
    if table.top_is_first_upcard and table.top is None:
        return Step(
            keys_title="Which card was turned up?",
            keys=Keys(table.unplaced, playing.set_upcard.tap),
        )
    if table.lacks_first_upcard:
        title = "Which card was turned up first?"
        return Step(keys_title=title, keys=Keys(DECK, playing.set_first_upcard.tap))
    if table.offers_fiftieth_card:
        return _fiftieth_card(game, table, advice)
    if table.turn == THEM:
        step, knock = _their_turn(table), late_knock(game)
        return replace(step, buttons=[*step.buttons, knock]) if knock else step
    if table.phase is Phase.DISCARD:
        return _my_discard(game, table, advice)
    return _my_draw(table, advice)


def which_explanation(
    explanations: Sequence[Explanation], game: Game, seen: Sequence[Card]
) -> Step:
    """Return the question that tells the explanations of a hand apart."""
    first, table = explanations[0].kind, game.table_in_play
    if len(explanations) == 1:  # it would have been recorded at once, had it been so at the time
        answers = [*_answers(explanations, {first: "Use them"}), _IGNORE]
        return Step("The record has changed since these cards were seen.", answers)
    if first in SHOWDOWNS or table is None:
        return _which_ending(explanations)
    held = table.hands[ME]
    went = [card for card in held if card not in seen]
    came = [card for card in seen if card not in held]
    gone, new = (listed(cards, "and") if cards else "" for cards in (went, came))
    words = {
        Kind.PLAYED: f"I discarded {gone}" if went else f"I drew {new}" if came else "Play went on",
        Kind.PLAYED_UNSEEN: "The same deal, some turns on",
        Kind.NEW_DEAL: "A new deal",
        Kind.RECORD_WRONG: f"It was {new} all along" if len(came) == 1 else "It was misread before",
        Kind.PILE_WRONG: "I do have it",
        Kind.IGNORED: f"I still hold {gone}" if 0 < len(went) < 3 else "Ignore this one",
    }
    buttons = _answers(explanations, words)
    if all(explanation.kind is not Kind.IGNORED for explanation in explanations):
        buttons.append(Button("Neither", drop_draft.tap()))
    if first is Kind.PILE_WRONG:
        return Step(f"By the moves so far, you cannot have {new}. Is it right?", buttons)
    return Step("What has happened?", buttons)


def _which_ending(explanations: Sequence[Explanation]) -> Step:
    first = explanations[0]
    words = {
        Kind.THEIR_CARDS: "They are theirs: open the score",
        Kind.NEW_DEAL: "No, a new deal",
        Kind.IGNORED: "Ignore them",
    }
    for explanation in explanations:
        if explanation.kind in (Kind.I_KNOCKED, Kind.THEY_KNOCKED):
            who = "I" if explanation.kind is Kind.I_KNOCKED else "They"
            table = explanation.game.deals[-1].table
            result = None if explanation.depends_on_melds else table.result
            to = f": {result.points} to {'them' if result.winner else 'me'}" if result else ""
            words[explanation.kind] = f"{who} knocked{to}"
    if first.kind is Kind.IGNORED:
        words |= {Kind.IGNORED: "Score it first", Kind.NEW_DEAL: "A new deal: leave it unscored"}
        return Step("The last hand is not scored yet.", _answers(explanations, words))
    if first.kind is Kind.THEIR_CARDS:
        question = "The rules allow no knock with these. Tap a card if it is misread."
        return Step(question, _answers(explanations, words))
    return Step("", _answers(explanations, words))


def _answers(explanations: Sequence[Explanation], words: dict[Kind, str]) -> list[Button]:
    return [
        Button(words[one.kind], choose_explanation.tap(one.kind), one is explanations[0])
        for one in explanations
    ]


def late_knock(game: Game) -> Button | None:
    """Return the button that calls the last discard a knock, which looks the same, if it can be."""
    deal = game.deals[-1]
    last = deal.moves[-1]
    if not isinstance(last, moves.Discard) or not last.card or as_knock(deal) is None:
        return None
    who = "I" if last.player == ME else "They"
    return Button(f"{who} knocked with {last.card.label}", playing.was_knock.tap(last.card))


def _where_are_we(game: Game) -> Step:
    if game.deals[-1].has_plays:
        mine, theirs = (start.tap(seat, is_fresh=False) for seat in (ME, THEM))
        return Step("Whose turn is it?", [Button("Mine", mine), Button("Theirs", theirs)])
    return Step("Where are you in the deal?", STARTS)


def _fiftieth_card(game: Game, table: Table, advice: Advice | None) -> Step:
    card, best = table.top.label if table.top else "it", advice and advice.move
    if table.turn == THEM:
        took = _play(f"They took {card}, and knocked", THEM, "takes, knocks")
        return Step("What did they do?", [took, _play("They passed", THEM, "passes")])
    buttons = [_play("I passed", ME, "passes", best)]
    if moves.Take(ME, table.top) in game.legal_plays():
        buttons.insert(0, _play(f"I took {card}", ME, f"takes {table.top or ''}".strip(), best))
    return Step("", buttons)


def _their_turn(table: Table) -> Step:
    top, keys_title = table.top, "They threw…"
    took = _play(f"They took {top.label}" if top else "They took it", THEM, "takes")
    if table.phase is Phase.OFFER:
        return Step("What did they do?", [took, _play("They passed", THEM, "passes")])
    if table.phase is Phase.DISCARD:
        buttons = [_play("They knocked", THEM, "knocks"), _play("Missed it", THEM, "discards")]
        cards = table.unplaced | set(table.hands[THEM]) - {table.taken}
        return Step("", buttons, keys_title, move_keys(cards, THEM, "discards"))
    if top and not table.top_is_first_upcard:
        took = _play(f"They took your {top.label}", THEM, "takes")
    buttons = [] if table.both_passed else [took]
    buttons += [
        _play("They knocked", THEM, "gets, knocks"),
        _play("Missed it", THEM, "gets, discards"),
    ]
    cards = table.unplaced.union(table.hands[THEM]).difference(table.hands[ME])
    return Step("", buttons, keys_title, move_keys(cards, THEM, "draws, discards"))


def _my_draw(table: Table, advice: Advice | None) -> Step:
    best, top = advice and advice.move, table.top
    draws = move_keys(table.unplaced, ME, "draws")
    if table.both_passed:
        return Step(keys_title="Which card did you draw?", keys=draws)
    if top is None:
        buttons = [Button("I drew…", playing.choose_draw.tap())]
        if table.is_just_joined:
            buttons.append(Button("It is their turn", start.tap(THEM, is_fresh=False)))
        return Step(
            "", buttons, "The top of the pile is…", Keys(table.unplaced, playing.set_upcard.tap)
        )
    took = _play(f"I took {top.label}", ME, f"takes {top}", best)
    if table.phase is Phase.OFFER:
        return Step("", [took, _play("I passed", ME, "passes", best)])
    return Step("", [took], "Or I drew…", draws)


def _my_discard(game: Game, table: Table, advice: Advice | None) -> Step:
    plays, best = game.legal_plays(), advice and advice.move
    knocks = [play.card for play in plays if isinstance(play, moves.Knock) and play.card]
    card, buttons = advice and advice.discard, []
    if moves.BigGin(ME) in plays:
        buttons.append(_play("I went big gin", ME, "goes big gin", best))
    plain = card if best == f"discards {card}" else None
    if plain:
        buttons.append(_play(f"I discarded {plain.label}", ME, f"discards {plain}", best))
    options = advice.options if advice else ()
    ending = next((option for option in options if option.action in ("knock", "gin")), None)
    if ending and ending.discard and ending.discard in knocks:
        verb = "went gin" if ending.deadwood == 0 else "knocked"
        knock = words_of(moves.Knock(ME, ending.discard))
        buttons.append(_play(f"I {verb} with {ending.discard.label}", ME, knock, best))
    if set(knocks) - {ending and ending.discard}:
        buttons.append(Button("I knocked with…", playing.choose_knock.tap()))
    if table.must_knock:
        return Step("", buttons)
    cards = [held for held in table.hands[ME] if held not in (table.taken, plain)]
    title = "Or I discarded…" if buttons else "I discarded…"
    keys = move_keys(cards, ME, "discards")
    return Step("", buttons, title, keys, is_from_the_deck=False)


def source_step(game: Game) -> Step | None:
    """Return the question of where a new card came from, if the record lacks that."""
    last = game.deals[-1].moves[-1]
    if not (isinstance(last, moves.Get) and last.player == ME and last.card):
        return None
    buttons = [Button("The stock", came_from.tap()), Button("The pile", came_from.tap(last.card))]
    return Step(f"Where did {last.card.label} come from?", buttons)


def _play(words: str, seat: int, move: str, best: object = None) -> Button:
    return Button(words, playing.play.tap(seat, move), move == best)
