"""Prints readings and advice for a person at a terminal."""

import json
import sys
from typing import Any, TextIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ginlens.advice import Advice
from ginlens.photo_words import doubts_about_photo
from ginlens.phrases import counted, deadwood_sum, meld_kind, spaced
from vision.reading import Reading

_PLAIN = str.maketrans("♣♦♥♠·", "CDHS-")
_OTHER_OPTIONS = 3


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value), flush=True)


def print_error(message: object) -> None:
    print(_printable(f"ginlens: {message}", sys.stderr), file=sys.stderr)


def print_reading(reading: Reading) -> None:
    console = Console(soft_wrap=True)
    verdict = ("sure", "green") if reading.sure else ("not sure", "yellow")
    name = Text(_printable(reading.file or "photo", sys.stdout), "bold")
    console.print(Text.assemble(name, f": {counted(len(reading.cards), 'card')}, ", verdict))
    left_out = [card for card in reading.cards if card not in reading.hand]
    if reading.hand:
        console.print(_text(f"  {spaced(reading.hand)}"))
    if left_out:
        console.print(_text(f"  Apart from the hand: {spaced(left_out)}"))
    for doubt in doubts_about_photo(reading):
        console.print(_text(f"  ? {doubt}"))


def print_advice(advice: Advice) -> None:
    console = Console()
    console.print(_text(advice.headline, "bold"), end="\n\n")
    rows = [(meld_kind(meld).capitalize(), spaced(meld)) for meld in advice.melds]
    if advice.unmatched:
        rows.append(("Deadwood", f"{spaced(advice.unmatched)}  ({deadwood_sum(advice.unmatched)})"))
    _print_rows(console, rows)
    _print_rows(console, [("-", reason) for reason in advice.reasons], "Why")
    others = [
        (
            f"{option.action} {option.discard.label}"
            if advice.discard and option.discard
            else option.action,
            option.why,
        )
        for option in advice.options[1 : 1 + _OTHER_OPTIONS]
    ]
    if others:
        _print_rows(console, others, "Next best")
    if advice.check:
        _print_rows(console, [(advice.check.grade, advice.check.why)], "Your discard")


def _print_rows(console: Console, rows: list[tuple[str, str]], title: str = "") -> None:
    if title:
        console.print(Text(f"\n{title}", "bold"))
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    table.add_column(no_wrap=True)
    for label, words in rows:
        table.add_row(_text(label), _text(words))
    console.print(table)


def _text(words: str, style: str = "") -> Text:
    text = Text(_printable(words, sys.stdout), style)
    text.highlight_regex(r"\w+[♦♥]", "red")
    return text


def _printable(words: str, stream: TextIO) -> str:
    """Without control characters, and with letters for suits where symbols cannot be shown."""
    words = "".join(c if c.isprintable() else repr(c)[1:-1] for c in words)
    encoding = stream.encoding or "utf-8"
    try:
        words.encode(encoding)
    except UnicodeEncodeError:
        return words.translate(_PLAIN).encode(encoding, "backslashreplace").decode(encoding)
    return words
