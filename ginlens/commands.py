"""What each command does. Each returns its exit status."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from ginlens import api, terminal
from ginlens.photo_words import size_problem
from solver.errors import InputError
from solver.rules import Rules, parse_overrides
from solver.situation import HAND_SIZES
from vision.reading import Reading

if TYPE_CHECKING:
    from vision.picture import Picture

DONE, BAD_INPUT, HAND_NOT_SURE = 0, 2, 3


def serve(arguments: Namespace) -> int:
    from ginlens.page.server import serve_page

    api.scanner(arguments.models)  # a bad model is reported here, and the first photo is quick
    serve_page(arguments.port, arguments.models, open_browser=not arguments.no_browser)
    return DONE


def read(arguments: Namespace) -> int:
    from vision.picture import Picture

    scanner, status = api.scanner(arguments.models), DONE
    for photo in _with_progress(arguments.photos):
        try:
            picture = Picture(photo)
            reading = scanner.read(picture)
        except ValueError as error:
            terminal.print_error(error)
            if arguments.json:
                terminal.print_json({"file": photo, "error": str(error)})
            status = BAD_INPUT
            continue
        if arguments.annotate:
            _save_annotated(picture, reading, arguments.annotate / Path(photo).name)
        _print_reading(reading, as_json=arguments.json)
    return status


def advise(arguments: Namespace) -> int:
    if bool(arguments.cards) == (arguments.photo is not None):
        raise InputError(
            "Give either the cards, as in 'ginlens advise AS 2S 3S ...', or --photo PHOTO."
        )
    rules = Rules.preset(arguments.rules, **parse_overrides(arguments.rule))
    hand: str | Reading = " ".join(arguments.cards)
    if arguments.photo is not None:
        hand = api.read(arguments.photo, models=arguments.models)
        if not hand.hand_sure or len(hand.hand) not in HAND_SIZES:
            _print_reading(hand, as_json=arguments.json)
            cause = size_problem(len(hand.hand)) if hand.hand_sure else "The hand may be misread."
            terminal.print_error(f"No advice. {cause} Take the photo again, or type the cards.")
            return HAND_NOT_SURE
    advice = api.advise(
        hand,
        rules,
        upcard=arguments.upcard,
        taken=arguments.taken,
        discards=" ".join(arguments.discards),
        opponent_holds=" ".join(arguments.opponent_holds),
        stock=arguments.stock,
        effort=arguments.effort,
        seed=arguments.seed,
        check=arguments.check,
        first_upcard=arguments.first_upcard,
    )
    if arguments.json:
        terminal.print_json(advice.to_dict())
    else:
        terminal.print_advice(advice)
    return DONE


def _print_reading(reading: Reading, *, as_json: bool) -> None:
    if as_json:
        terminal.print_json(reading.to_dict())
    else:
        terminal.print_reading(reading)


def _with_progress(photos: list[str]) -> Iterator[str]:
    if len(photos) < 2 or not sys.stderr.isatty():
        yield from photos
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        yield from bar.track(photos, description="Reading")


def _save_annotated(picture: "Picture", reading: Reading, like: Path) -> None:
    """Under a name that is free, so that no photo is ever overwritten."""
    from vision.annotate import annotate

    endings = chain(["-read.jpg"], (f"-read-{number}.jpg" for number in count(2)))
    try:
        like.parent.mkdir(parents=True, exist_ok=True)
        target = next(
            path for end in endings if not (path := like.with_name(like.stem + end)).exists()
        )
        annotate(picture, reading).save(target, quality=88)
    except OSError as error:
        raise InputError(
            f"Cannot write in {str(like.parent)!r} ({error.strerror}): give --annotate another folder."
        ) from None
