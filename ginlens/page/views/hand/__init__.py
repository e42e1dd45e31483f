"""The main view: the advice on the hand in play, and under it the one next thing to tell."""

from ginlens.page.view import View
from ginlens.page.views.hand import answer, background, entering, playing

VIEW = View(
    answer.context,
    {**answer.ACTIONS, **background.ACTIONS, **entering.ACTIONS, **playing.ACTIONS},
    {**background.CHOOSERS, **entering.CHOOSERS, **playing.CHOOSERS},
)
