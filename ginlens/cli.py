"""The `ginlens` command: its arguments and exit status."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from ginlens import commands, terminal
from ginlens.api import EFFORTS
from solver.rules import PRESETS

_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        terminal.print_error(f"{message}. See '{self.prog} --help'.")
        sys.exit(commands.BAD_INPUT)


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser, subcommands = _parsers()
    if argv and argv[0] in subcommands:  # so that cards and photos may stand between options
        arguments = subcommands[argv[0]].parse_intermixed_args(
            argv[1:], argparse.Namespace(models=None)
        )
    else:
        arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except ValueError as error:
        terminal.print_error(error)
        return commands.BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting complains too
        return _PIPE_CLOSED


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    sees = argparse.ArgumentParser(add_help=False)
    sees.add_argument(
        "--models",
        type=Path,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="use the models in this folder",
    )
    prints = argparse.ArgumentParser(add_help=False, parents=[sees])
    prints.add_argument("--json", action="store_true", help="print one JSON object a line")

    # Abbreviations would stop working whenever a later release adds a flag.
    parser = _Parser(
        prog="ginlens",
        description="A Gin Rummy assistant that sees. With no command, it opens the page.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"ginlens {version('ginlens')}")
    parser.add_argument("--models", type=Path, metavar="DIR", help="use the models in this folder")
    parser.add_argument("--port", type=int, help="default: 8501, or the next one that is free")
    parser.add_argument(
        "--no-browser", action="store_true", help="serve the page but do not open it"
    )
    parser.set_defaults(run=commands.serve)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    read = subparsers.add_parser(
        "read", parents=[prints], allow_abbrev=False, help="name the cards in photos"
    )
    read.add_argument("photos", nargs="+", metavar="PHOTO")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="save marked-up copies here")
    read.set_defaults(run=commands.read)

    advise = subparsers.add_parser(
        "advise", parents=[prints], allow_abbrev=False, help="advise on ten or eleven cards"
    )
    _add_advise_arguments(advise)
    advise.set_defaults(run=commands.advise)
    return parser, {"read": read, "advise": advise}


def _add_advise_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("cards", nargs="*", metavar="CARDS", help="such as AS 10H QD, or 'queen of diamonds'")
    add("--photo", help="read the hand from this photo")
    add("--rules", default="basic", metavar="NAME", help=f"{', '.join(PRESETS)} (default: basic)")
    add("--rule", action="append", default=[], metavar="FIELD=VALUE", help="such as knock_limit=10")
    add("--first-upcard", metavar="CARD", help="sets the knock limit under oklahoma rules")
    add("--upcard", metavar="CARD", help="the card on offer to a hand of ten")
    add("--taken", metavar="CARD", help="in a hand of eleven, the card just taken from the pile")
    for flag, meaning in (
        ("--discards", "the cards lying in the pile, oldest first"),
        ("--opponent-holds", "cards that the opponent took from the pile and still has"),
    ):
        add(flag, nargs="+", action="extend", default=[], metavar="CARDS", help=meaning)
    add("--stock", type=int, metavar="N", help="the number of cards in the stock now")
    add("--check", metavar="CARD", help="grade this discard")
    add("--effort", choices=EFFORTS, default="normal", help="each gives the same, exact answer")
    add("--seed", type=int, default=0, metavar="N", help="has no effect, as nothing is sampled")
