"""What `ginlens site` refuses before it builds. tests/site has the site itself."""

import pytest

from ginlens.cli import main


def test_a_folder_with_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 2
    assert "name a new or empty folder" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [([], "needs node and npm: install Node.js"), (["--source", "my-fork"], "starts https://")],
)
def test_what_is_missing_is_named_and_nothing_is_made(flags, words, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site"), *flags]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
