"""Advice for the page. Every tap draws the page anew, so recent advice is kept."""

from functools import lru_cache

from ginlens.advice import Advice, advice_for
from ginlens.page.setup import SETUP
from solver.advice.engine.race import Effort
from solver.game.situation import Situation


@lru_cache(maxsize=256)
def advice_on(situation: Situation, effort: Effort = Effort.NORMAL) -> Advice:
    SETUP.compiled.wait()
    return advice_for(situation, effort, seed=0)
