"""One small page: what the player's decisions cost over time, and which kind costs most."""

from typing import Any

from ginlens.learn import course, progress
from ginlens.page.state import State
from ginlens.page.view import View


def _context(state: State) -> dict[str, Any]:
    tallies, recent = list(state.coaching.tallies.values()), progress.RECENT_HANDS
    lessons = course.lessons(state.match.game.rules)
    earlier = tallies[-2 * recent : -recent]
    return {
        "tallies": tallies,
        "recent": min(recent, len(tallies)),
        "cost": progress.cost_a_decision(tallies[-recent:]),
        "earlier_cost": progress.cost_a_decision(earlier) if len(earlier) == recent else None,
        "each": [progress.cost_a_decision([tally]) for tally in tallies],
        "trend": progress.trend(tallies),
        "shares": progress.by_kind(tallies[-3 * recent :]),
        "shared_hands": min(3 * recent, len(tallies)),
        "lesson_on": {kind: lessons[name] for kind, name in progress.LESSON_ON.items()},
    }


VIEW = View(_context)
