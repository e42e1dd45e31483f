"""The static site, in real browsers. These are slow, and run only when this folder is named."""

import os
import shutil
from pathlib import Path

import pytest

from ginlens.cli import main
from tests.browser.conftest import playwright  # noqa: F401 (a fixture)
from tests.support import unavailable


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """GINLENS_SITE may name one that is built already."""
    if "GINLENS_SITE" in os.environ:
        return Path(os.environ["GINLENS_SITE"]).resolve()
    if not shutil.which("npm"):
        unavailable("npm is not installed")
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder)]) == 0
    return folder
