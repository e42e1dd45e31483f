"""Where the files that ship with ginlens are: inside an installed package, or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

PACKAGES = _PACKAGE.parent  # ginlens, solver and vision
APP = _ROOT / "app.py"
MODELS = _ROOT / "models"
SAMPLES = _ROOT / "sample_images"
STATIC = _PACKAGE / "page" / "static"
