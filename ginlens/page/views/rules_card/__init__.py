"""The rules on one card: those of the game from which it was opened."""

from typing import Any

from ginlens.learn import course
from ginlens.page.state import State
from ginlens.page.view import View


def _context(state: State) -> dict[str, Any]:
    games = {"practice": state.practice.game, "review": state.review.game}
    game = games.get(["", *state.screen.came_from][-1]) or state.match.game
    rules = game.table_in_play.rules if game.table_in_play else game.rules
    return {"rules": rules, "rule_facts": course.rule_facts(rules)}


VIEW = View(_context)
