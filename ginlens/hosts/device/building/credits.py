"""The source that the AGPL asks a site to offer, and the licences of what it carries."""

import io
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from ginlens import paths
from ginlens.hosts.device.building import packages

# Named, so that nothing else that lies in a checkout is ever published.
_FOLDERS = "ginlens", "solver", "vision"
_IN_A_CHECKOUT = "benchmarks", "docs", "models", "sample_images", "tests", "training"
_BESIDE = ".ci", ".streamlit", "LICENSE", "README.md", "app.py", "pyproject.toml", "run.py"
_NOT_SOURCE = {"__pycache__", ".DS_Store"}


def source_archive() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in sorted(_source_files()):
            entry = zipfile.ZipInfo(f"ginlens/{file.relative_to(paths.PACKAGES).as_posix()}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def licences() -> bytes:
    parts = [f"ginlens\n\n{_own_licence()}", (paths.MODELS / "README.md").read_text("utf-8")]
    for name, pin in packages.PINS["npm"].items():
        parts.append(f"{name} {pin['version']}, the npm package\n\n{pin['licence']}")
    for wheel in packages.wheels():
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if ".dist-info/licenses/" in name and not name.endswith("/"):
                    parts.append(f"{name}\n\n{archive.read(name).decode(errors='replace')}")
    return f"\n\n{'=' * 80}\n\n".join(parts).encode("utf-8-sig")  # a host may name no encoding


def _is_checkout() -> bool:
    return paths.MODELS.parent == paths.PACKAGES


def _source_files() -> Iterator[Path]:
    for name in (*_FOLDERS, *_IN_A_CHECKOUT, *_BESIDE) if _is_checkout() else _FOLDERS:
        for file in [paths.PACKAGES / name, *(paths.PACKAGES / name).rglob("*")]:
            if file.is_file() and not _NOT_SOURCE.intersection(file.parts):
                yield file


def _own_licence() -> str:
    if _is_checkout():
        return (paths.PACKAGES / "LICENSE").read_text("utf-8")
    return distribution("ginlens").read_text("licenses/LICENSE") or "AGPL-3.0-only"
