"""The kernels give the same wherever they run, and their cache cannot break them."""

import os
import subprocess
import sys
from pathlib import Path

import ginlens
from solver.advice.engine import compiled, entry, playout
from tests.support import ROOT

HAND = "JS JH QC 2C 3C 4C 5D 5H 7S 8S AH"


def test_plain_python_gives_the_same_advice_as_machine_code(monkeypatch):
    compiled = ginlens.advise(HAND, effort="quick", stock=9).to_dict()
    monkeypatch.setattr(entry, "runner", lambda function, arguments: function(*arguments))
    assert ginlens.advise(HAND, effort="quick", stock=9).to_dict() == compiled


def test_the_cache_goes_by_constants_from_modules_without_kernels(monkeypatch):
    before = compiled._stamp()
    monkeypatch.setattr(playout, "VOID_STOCK", 3)
    assert compiled._stamp() != before


def test_a_cut_or_empty_cache_is_made_again(tmp_path):
    program = (
        "import numpy as np; from solver.advice.engine import bulk; found = np.zeros(1, np.int64);"
        "bulk.deadwoods(np.array([0b11011], np.int64), found); print(*found)"
    )

    def deadwood():
        cached = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return int(subprocess.check_output([sys.executable, "-c", program], env=cached, cwd=ROOT))

    assert deadwood() == 1 + 2 + 4 + 5
    for suffix, length in (".nbc", 100), (".nbi", 0):
        (file,) = Path(tmp_path).rglob(f"*{suffix}")
        file.write_bytes(file.read_bytes()[:length])
        assert deadwood() == 12
        assert file.stat().st_size > 100
