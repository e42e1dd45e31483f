"""The commands that make the detector, the classifier and the occlusion classifier.

Modules that need torch are imported by the commands that use them, since that takes seconds.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from training import SHIPPED
from training.vision import real, samples
from training.vision.art import fetch, library
from training.vision.dataset import shards_in
from training.vision.generate import Writer, generate, write_occlusion_crops, write_scenes
from training.vision.photos import photos_to_learn, split_off_held_out

_SCENES_FOR_FINETUNING = 2000


def add_commands(commands: Any) -> None:
    """Add each command to `commands`, the subparsers of `python -m training`."""

    def command(run: object, name: str, summary: str) -> Callable[..., object]:
        parser: argparse.ArgumentParser = commands.add_parser(
            name, help=summary, description=summary
        )
        parser.set_defaults(run=run)
        return parser.add_argument

    add = command(_art, "art", "fetch the art and cut it up")
    add("--photos", type=Path, help="the project's photo folder, for train/faces-bicycle")
    add("--small", action="store_true", help="two decks and a font, with npm alone")

    for write, name, summary in (
        (write_scenes, "scenes", "render scenes for the detector and the classifier"),
        (write_occlusion_crops, "corners", "render fans for the occlusion classifier"),
    ):
        add = command(partial(_render, write, name), name, summary)
        add("count", type=int)
        add("--first-shard", type=int, default=0, help="a shard is 125, seeded by its number")
        add("--cores", type=int, default=1)

    add = command(_real, "real", "make training scenes from labelled photos")
    add("photos", type=Path)
    add("--models", type=Path, default=SHIPPED, help="these propose the keypoints")
    add("--windows", type=int, default=8, help="scenes from each photo")
    add("--cores", type=int, default=1)

    add = command(_train, "train", "train the detector and the classifier on the scenes")
    add("--occlusion", action="store_true", help="train that classifier instead")
    add("--out", type=Path, required=True)
    add("--steps", type=int, required=True)
    add("--minutes", type=float, default=float("inf"), help="end by then, in fewer steps")
    add("--batch", type=int, help="scenes or crops in a step; the default suits this machine")
    add("--rate", type=float, default=3e-3, help="the highest learning rate")
    add("--start-from", type=Path, help="a folder with the checkpoints")

    add = command(_average, "average", "move a detector part of the way to one trained on from it")
    add("start", type=Path, help="a folder with finder.pt, which is replaced")
    add("trained", type=Path, help="another such folder")
    add("--share", type=float, default=0.5, help="of the way, from 0 to 1")

    command(_export, "export", "turn a folder's checkpoints into ONNX")("folder", type=Path)

    add = command(_finetune, "finetune", "teach the models your own deck")
    add("photos", type=Path)
    add("--out", type=Path, required=True)
    add("--models", type=Path, default=SHIPPED, help="the models to start from")
    add("--steps", type=int, default=600)

    command(_samples, "samples", "render sample_images/ and benchmarks/turn/")


def _art(arguments: argparse.Namespace) -> None:
    fetch.fetch(arguments.work / "downloads", small=arguments.small)
    library.build(arguments.work / "downloads", arguments.work / "art", arguments.photos)


def _render(write: Writer, name: str, arguments: argparse.Namespace) -> None:
    art, folder = arguments.work / "art", arguments.work / name
    generate(write, art, folder, arguments.count, arguments.first_shard, arguments.cores)


def _real(arguments: argparse.Namespace) -> None:
    photos, folder = photos_to_learn(arguments.photos), arguments.work / "real"
    real.make_scenes(photos, arguments.models, folder, arguments.windows, arguments.cores)


def _train(arguments: argparse.Namespace) -> None:
    from training.vision import joint, occlusion
    from training.vision.loop import Run

    run = Run(
        folder=arguments.out,
        steps=arguments.steps,
        learning_rate=arguments.rate,
        start_from=arguments.start_from,
        minutes=arguments.minutes,
        batch=arguments.batch,
    )
    if arguments.occlusion:
        occlusion.train(arguments.work / "corners", run)
    else:
        joint.train([arguments.work / "scenes", arguments.work / "real"], run)


def _average(arguments: argparse.Namespace) -> None:
    from training.vision import detector

    checkpoints = arguments.start / "finder.pt", arguments.trained / "finder.pt"
    detector.save(detector.averaged(*checkpoints, arguments.share), arguments.start)


def _export(arguments: argparse.Namespace) -> None:
    from training.vision import joint, occlusion

    folder = arguments.folder
    has_occlusion = (folder / "spotter.pt").exists()
    if has_occlusion:
        occlusion.export(folder)
    if (folder / "finder.pt").exists() or not has_occlusion:
        joint.export(folder)
    print(f"Exported. To use these models: ginlens --models {folder}")


def _finetune(arguments: argparse.Namespace) -> None:
    from training.vision.finetune import finetune

    work = arguments.work
    # Unusable photos are refused before anything is downloaded.
    learnt, held_out = split_off_held_out(photos_to_learn(arguments.photos))
    if not shards_in(work / "scenes"):
        fetch.fetch(work / "downloads", small=not fetch.can_fetch_everything())
        library.build(work / "downloads", work / "art", None)
        generate(write_scenes, work / "art", work / "scenes", _SCENES_FOR_FINETUNING)
    finetune(learnt, held_out, arguments.models, work / "scenes", arguments.out, arguments.steps)


def _samples(arguments: argparse.Namespace) -> None:
    samples.render_samples(arguments.work / "art", SHIPPED.parent / "sample_images")
    samples.render_turn(arguments.work / "art", SHIPPED.parent / "benchmarks/turn")
