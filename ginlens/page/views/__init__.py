"""A folder a view, with its taps and its templates. `ginlens.page.view` says what each has."""

from ginlens.page.views import deal, games, hand, learn, live, practice, rules, score

TABS = {"hand": "Hand", "live": "Live", "score": "Score", "learn": "Learn", "practice": "Play"}
VIEWS = {
    module.__name__.rpartition(".")[2]: module.VIEW
    for module in (hand, live, score, learn, practice, deal, games, rules)
}
