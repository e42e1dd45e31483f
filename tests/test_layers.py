"""Imports run one way."""

import ast

import pytest

from tests.support import ROOT

HEAVY = {"torch", "ultralytics"}
BARRED = {
    "solver": {"vision", "ginlens", "training", "benchmarks", "cv2", "PIL", "streamlit", *HEAVY},
    "vision": {"ginlens", "training", "benchmarks", "streamlit", *HEAVY},
    "ginlens": {"training", "benchmarks", "cv2", *HEAVY},
    "benchmarks": HEAVY,
}


def imported_by(package):
    nodes = [
        node
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
    ]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {node.module for node in nodes if isinstance(node, ast.ImportFrom)}


@pytest.mark.parametrize("package", BARRED)
def test_a_package_imports_nothing_from_above_it(package):
    imported = {name.split(".")[0] for name in imported_by(package)}
    assert imported
    assert not imported & BARRED[package]


def test_vision_takes_only_the_card_type_from_the_solver():
    taken = {name for name in imported_by("vision") if name.startswith("solver")}
    assert taken
    assert taken <= {"solver.cards.card", "solver.cards.faces"}
