"""Teaches the models a user's own deck, and says whether that helped."""

from pathlib import Path
from random import Random

from training import finder, reader, real
from training.dataset import read_folders
from training.evaluation import measure
from training.loop import Run
from training.photos import labelled_photos

_FEWEST_PHOTOS = 4
_SCENES_WANTED = 1500


def finetune(photos: Path, base: Path, rendered: Path, out: Path, steps: int) -> None:
    """A quarter of the photos are kept out of training, to measure on."""
    everything = labelled_photos(photos)
    if len(everything) < _FEWEST_PHOTOS:
        raise SystemExit(
            f"{photos} lists {len(everything)} photos: give at least {_FEWEST_PHOTOS}."
        )
    Random(0).shuffle(everything)
    kept_out, learnt = everything[: len(everything) // 4], everything[len(everything) // 4 :]

    real.make_scenes(learnt, base, out / "scenes", max(4, min(150, _SCENES_WANTED // len(learnt))))
    if not any((out / "scenes").glob("*.npz")):
        raise SystemExit(
            "No card could be located in those photos: add index_boxes to their labels."
        )
    own, general = read_folders([out / "scenes"]), read_folders([rendered])
    # Two rendered scenes to each real one keep other decks from being forgotten.
    scenes = general + own * max(1, len(general) // (2 * len(own)))
    finder.train(scenes, Run(out, max(1, steps // 4), 3e-4, base / "finder.pt"))
    reader.train(scenes, Run(out, steps, 3e-4, base / "reader.pt"))
    finder.export(out)
    reader.export(out)

    print(f"On the {len(kept_out)} photos kept out of training:")
    print(f"  before: {measure(kept_out, base)}")
    print(f"  after:  {measure(kept_out, out)}")
    print(f"To use the new models: ginlens --models {out}")
