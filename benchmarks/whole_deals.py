"""Follows rendered clips of whole deals as `ginlens watch` does, and compares the records."""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from random import Random

from benchmarks import deals
from benchmarks.filming import Film
from ginlens import api
from ginlens.cli.watch import Follower
from solver.game.record import Game
from solver.game.record.deal import Deal
from solver.game.situation import HAND_SIZES
from training.vision.art.library import Library
from vision.io.picture import Picture
from vision.live.stream import Watcher
from vision.live.tracking import TRACKING_DETAIL
from vision.reading import Reading

_JPEG_END = b"\xff\xd9"
Frames = Iterable[tuple[Reading, float]]


def main() -> None:
    """Print each clip's faults, and their totals."""
    parser = argparse.ArgumentParser("python -m benchmarks.whole_deals", description=__doc__)
    add = parser.add_argument
    add("clips", type=Path, help="the folder for the clips, which are made once")
    add("--count", type=int, default=50)
    add("--seed", type=int, default=0, help="that of the first clip")
    add("--rate", type=int, default=6, help="frames a second")
    add("--untidy", action="store_true", help="hide cards, and play on to the showdown")
    add("--replay", action="store_true", help="use the last run's readings, to try the tracker")
    add("--art", type=Path, default=Path("work/art"))
    add("--models", type=Path)
    arguments = parser.parse_args()
    library, totals = Library.load(arguments.art, held_out=True), Counter[str]()
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        deal, moments = script(seed, is_untidy=arguments.untidy)
        clip = (
            arguments.clips / f"{seed:04}-at-{arguments.rate}{'-untidy' * arguments.untidy}.mjpeg"
        )
        if not clip.exists():
            clip.parent.mkdir(parents=True, exist_ok=True)
            clip.write_bytes(b"".join(Film(library, moments, seed).frames(arguments.rate)))
        cache = clip.with_suffix(".readings")
        if not (arguments.replay and cache.exists()):
            watcher = Watcher(api.scanner(arguments.models))
            cache.write_bytes(pickle.dumps(list(read(clip, arguments.rate, watcher))))
        faults = faults_in(pickle.loads(cache.read_bytes()), deal, moments)
        is_unmarked = "record" in faults and "guess" not in faults
        totals.update(["clips", *faults], unmarked=is_unmarked)
        print(f"{clip.name}: {'; '.join(faults.values()) or 'right'}", flush=True)
    print(
        f"{totals['clips'] - totals['record']} of {totals['clips']} records exactly right, and "
        f"{totals['unmarked']} differ without a word of doubt; a guess was told in "
        f"{totals['guess']}; a hand that was never held in {totals['hand']}"
    )


def script(seed: int, *, is_untidy: bool) -> tuple[Deal, list[deals.Moment]]:
    """Return the deal of this seed, and the moments to film."""
    deal = deals.played_to_the_end(seed) if is_untidy else deals.dealt_and_played(seed)
    return deal, list((deals.untidy_moments if is_untidy else deals.moments)(deal, Random(seed)))


def read(clip: Path, rate: int, watcher: Watcher) -> Iterator[tuple[Reading, float]]:
    """Yield the reading and the time of each frame in a file of JPEGs."""
    for number, jpeg in enumerate(clip.read_bytes().split(_JPEG_END)[:-1]):
        frame = Picture(jpeg + _JPEG_END, detail=TRACKING_DETAIL)
        yield watcher.read(frame, number / rate), number / rate


def faults_in(frames: Frames, deal: Deal, moments: list[deals.Moment]) -> dict[str, str]:
    """Return in words what is wrong with the record, and with any hand that was announced."""
    follower, faults, game = Follower(deal.rules), {}, Game()
    held = [set(moment.hand) for moment in moments]
    held += [set(before.table.hands[0]) for before, _ in deal.steps()]
    for reading, seconds in frames:
        if moment := follower.update(reading, seconds):
            game = moment.game
            if len(moment.hand) in HAND_SIZES and set(moment.hand) not in held:
                faults["hand"] = f"a hand that was never held, at {seconds:.1f} s"
            if moment.guess:
                faults["guess"] = f"a guess at {seconds:.1f} s, that {moment.guess}"
    if difference := _difference(deal, game):
        faults["record"] = difference
    return faults


def _difference(deal: Deal, game: Game) -> str:
    if len(game.deals) != 1:
        return f"{len(game.deals)} deals"
    pairs = zip_longest(deals.as_it_can_be_seen(deal), deals.as_it_can_be_seen(game.deals[0]))
    return next((f"{seen} for {true}" for true, seen in pairs if true != seen), "")


if __name__ == "__main__":
    main()
