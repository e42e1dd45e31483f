"""A player that asks another checkout of ginlens, such as a release, in a process of its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.opponents import Play, Seen
from ginlens import Game

_SERVER = """
import json, sys, ginlens
for line in sys.stdin:
    advice = ginlens.advise(**json.loads(line))
    print(advice.action, advice.discard, flush=True)
"""


@dataclass(frozen=True)
class Checkout:
    """It is told the table, which is all that every release can take."""

    folder: Path

    def __call__(self, game: Game, turn: int, rng: Random) -> Play:
        seen, process = Seen(game), _process_in(self.folder)
        question = {"cards": seen.hand, "rules": game.rules.name} | seen.facts(table=True)
        assert process.stdin
        assert process.stdout
        print(json.dumps(question, default=str), file=process.stdin, flush=True)
        action, card = process.stdout.readline().split()
        if not seen.has_drawn:
            return Play(seen.drawing(takes=action == "take"))
        return Play(f"{'discards' if action == 'discard' else 'knocks with'} {card}")


@cache
def _process_in(folder: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-B", "-c", _SERVER],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder.absolute())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
