"""Fetches what packages.toml pins, with npm and pip. A later build needs no network."""

import base64
import hashlib
import sys
import tarfile
import tomllib
from collections.abc import Callable, Collection
from pathlib import Path

from platformdirs import user_cache_path

from ginlens.hosts.device.building import programs
from solver.errors import InputError

PINS = tomllib.loads(Path(__file__).with_name("packages.toml").read_text(encoding="utf-8"))


def from_npm(name: str, files: Collection[str]) -> dict[str, bytes]:
    pin = PINS["npm"][name]
    digest = base64.b64decode(pin["integrity"].removeprefix("sha512-")).hex()
    command = ["npm", "pack", "--ignore-scripts", "--no-update-notifier", "--loglevel=error"]
    archive = _fetched(
        f"{name}-{pin['version']}.tgz",
        lambda content: hashlib.sha512(content).hexdigest() == digest,
        [*command, f"{name}@{pin['version']}"],
    )
    with tarfile.open(archive, "r|gz") as tar:
        return {
            path: file.read()
            for member in tar
            if (path := member.name.removeprefix("package/")) in files
            and (file := tar.extractfile(member))
        }


def wheels() -> list[Path]:
    return [_wheel(name, *pin) for name, pin in PINS["pip"]["wheels"].items()]


def _wheel(name: str, version: str, digest: str) -> Path:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--only-binary=:all:", f"--python-version={PINS['pip']['python']}"]
    command += [f"--platform={platform}" for platform in PINS["pip"]["platforms"]]
    return _fetched(
        f"{name}-{version}-*.whl",
        lambda content: hashlib.sha256(content).hexdigest() == digest,
        [*command, f"{name}=={version}"],
    )


def _fetched(pattern: str, is_pinned: Callable[[bytes], bool], command: list[str]) -> Path:
    folder = user_cache_path("ginlens", appauthor=False) / "site"
    folder.mkdir(parents=True, exist_ok=True)
    for is_fetched in (False, True):
        if is_fetched:
            cure = "check the connection, and run this again"
            programs.run(command, folder, f"{command[-1]} could not be fetched: {cure}.")
        for file in folder.glob(pattern):
            if is_pinned(file.read_bytes()):
                return file
            file.unlink()
    raise InputError(
        f"What arrived for {command[-1]} is not the file that ginlens pins: "
        "check which registry npm and pip are set to use."
    )
