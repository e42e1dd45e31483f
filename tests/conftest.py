import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def photos():
    folder = Path(os.environ.get("GINLENS_PHOTOS", "unset"))
    if not (folder / "test/fans/labels.json").exists():
        unavailable("GINLENS_PHOTOS does not name the folder of real photos")
    return folder.resolve()


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    from benchmarks.clip import write_clip

    return write_clip(tmp_path_factory.mktemp("clip") / "turn.mjpeg")
