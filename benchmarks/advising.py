"""How steady the advice is, and how often a reason gives no cause."""

import argparse
from collections.abc import Sequence
from statistics import fmean

import ginlens
from benchmarks.arena import positions
from ginlens.words.coach import NO_PLAIN_CAUSE


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.advising", description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    games = positions(parser.parse_args().positions)
    usual = [ginlens.advise(game) for game in games]
    for effort in "quick", "deep":
        others = [ginlens.advise(game, effort=effort) for game in games]
        pairs = zip(usual, others, strict=True)
        _share(f"another move with {effort}", [one.move != other.move for one, other in pairs])
    discarding = [advice for advice in usual if len(advice.hand) == 11]
    compared = [why for advice in discarding for why in advice.reasons if "leaves less" in why]
    worse = [[o.why for o in advice.options[1:] if not o.too_close] for advice in discarding]
    for name, said in {
        "reasons for keeping more deadwood": compared,
        "best discards that are clearly worse": [whys[0] for whys in worse if whys],
        "all discards that are clearly worse": [why for whys in worse for why in whys],
    }.items():
        _share(f"no cause, of {name}", [NO_PLAIN_CAUSE in why for why in said])
    choices = [advice.knock_or_play_on[0] for advice in usual if advice.knock_or_play_on]
    _share("legal knocks declined", [not knock.suggested for knock in choices])
    print(f"the longest detail of a headline: {max(len(advice.detail) for advice in usual)}")


def _share(name: str, cases: Sequence[bool]) -> None:
    print(f"{name}: {fmean(cases):.1%} of {len(cases):,}")


if __name__ == "__main__":
    main()
