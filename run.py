"""Sets ginlens up in .venv, the first time, and runs it.

python run.py               opens the page
python run.py test          runs the tests; further arguments go to pytest
python run.py advise ...    any other arguments go to the ginlens command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def set_up(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up ginlens in .venv. This takes a minute or two, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install.append("--no-compile")  # most of the dependencies' code is never run: saves 100 MB
    if subprocess.call([*install, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed, as pip says above. Check the connection and run this again.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything is checked)
        sys.exit("ginlens needs Python 3.11 or later: run this with a newer Python.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([PYTHON, "-P", "-m", "ginlens", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
