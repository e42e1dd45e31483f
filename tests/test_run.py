"""run.py, with a stand-in for pip's install."""

import os
import shutil
import subprocess
import venv

import pytest

import run

OFFLINE = """WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'
ERROR: No matching distribution found for hatchling>=1.27"""
NO_WHEEL = "ERROR: No matching distribution found for opencv-python-headless<6,>=5.0"


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The commands that would have installed. Environments are made without pip, for speed."""
    commands, really_run = [], subprocess.run

    def pretend(command, **options):
        commands.extend([command] * ("install" in command))
        is_pips = {"install", "ensurepip"} & set(command)
        return (
            subprocess.CompletedProcess(command, 0) if is_pips else really_run(command, **options)
        )

    def call(command, **_):
        return really_run([*command, "--without-pip"]).returncode

    monkeypatch.setattr(run, "PYTHON", run.PYTHON.replace(str(run.VENV), str(tmp_path / ".venv")))
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(subprocess, "run", pretend)
    monkeypatch.setattr(subprocess, "call", call)
    return commands


def remove_python():
    os.remove(run.PYTHON)  # noqa: PTH107


def move_packages():
    shutil.rmtree(next(run.VENV.rglob("site-packages")))


@pytest.mark.parametrize("upgrade", [remove_python, move_packages])
def test_an_environment_that_an_upgrade_broke_is_made_again(upgrade, installs):
    run.set_up("")
    run.set_up("")
    assert len(installs) == 1
    upgrade()
    run.set_up("")
    assert len(installs) == 2
    assert run.venv_runs("-c", "pass")


def test_an_environment_that_works_is_kept_and_gets_only_wheels(installs):
    venv.create(run.VENV, symlinks=os.name != "nt")
    (mine := run.VENV / "mine.txt").touch()
    run.set_up("")
    assert mine.exists()
    assert "--only-binary=:all:" in installs[0]


@pytest.mark.parametrize(
    ("printed", "cause"),
    [(OFFLINE, "connection"), (NO_WHEEL, "is not built for Python 3"), ("[Errno 28]", "disk")],
)
def test_a_failed_install_names_its_cause(printed, cause):
    assert cause in run.why_pip_failed(printed)
