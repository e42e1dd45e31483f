import json
import os
import shutil
import socket
import subprocess
import sys

import pytest
from PIL import Image

from benchmarks import clip as clips
from ginlens.cli import main
from tests.support import KNOCK, ROOT, SAMPLES, TEN_CARDS

HAND = " ".join(SAMPLES[KNOCK])


@pytest.fixture
def run(capsys):
    def command(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return (
            status,
            [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out,
            err,
        )

    return command


def test_read_prints_the_promised_keys(run):
    status, [line], _ = run("read", KNOCK, "--json")
    assert status == 0
    assert line["cards"] == line["hand"] == SAMPLES[KNOCK]
    assert (line["file"], line["sure"], line["hand_sure"]) == (str(KNOCK), True, True)
    assert {"card", "confidence", "box", "alternatives"} <= line["detections"][0].keys()


def test_read_goes_on_past_a_bad_file(run, tmp_path):
    (bad := tmp_path / "notes.jpg").write_text("no picture")
    status, lines, errors = run("read", bad, KNOCK, "--json")
    assert (status, lines[0].keys(), lines[1]["sure"]) == (2, {"file", "error"}, True)
    assert errors.count("\n") == 1
    assert "notes.jpg" in errors


def test_annotating_never_overwrites_a_photo(run, tmp_path):
    photo = shutil.copy(KNOCK, tmp_path / "a.jpg")
    assert run("read", photo, photo, "--annotate", tmp_path)[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "a-read-2.jpg",
        "a-read.jpg",
        "a.jpg",
    ]
    assert photo.read_bytes() == KNOCK.read_bytes()


def test_a_folder_that_cannot_be_written_loses_no_reading(run, tmp_path):
    (in_the_way := tmp_path / "file").touch()
    status, lines, errors = run("read", KNOCK, KNOCK, "--annotate", in_the_way / "out", "--json")
    assert (status, [line["sure"] for line in lines], errors.count("\n")) == (2, [True, True], 1)


def test_patterns_are_expanded_and_a_name_may_begin_with_a_dash(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("-dash.jpg", "b[1].jpg"):
        shutil.copy(KNOCK, name)

    def files(*words):
        return [line["file"] for line in run("read", "--json", *words)[1] if line["sure"]]

    assert files("*.jpg") == files("--", "-dash.jpg", "b[1].*") == ["-dash.jpg", "b[1].jpg"]
    assert files("b[1].jpg", "--", "-dash.jpg") == ["b[1].jpg", "-dash.jpg"]


@pytest.mark.parametrize(
    "knocker",
    [
        ["AS 2S 3S / 4C 4H 4S / JC JD JH / 2C"],
        ["AS/2S/3S/4C/4H/4S/JC/JD/JH/2C"],
        ["AS 2S 3S 4C 4H 4S JC JD JH and two of clubs."],
        ["♠A234 ♥4J ♦J ♣4J2", "--melds", "♠A", "2", "3", "/", "4C4H4S", "JC JD jack", "of hearts"],
    ],
)
def test_score_does_not_take_cards_for_a_path(run, knocker):
    defender = " ".join(SAMPLES[TEN_CARDS])
    assert (
        run("score", "--knocker", *knocker, "--defender", defender, "--json")[1][0]["points"] == 28
    )


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
@pytest.mark.parametrize(("ending", "cause"), [(">/dev/full", "No space"), (">&-", "is closed")])
def test_an_output_that_takes_nothing_gets_one_line(ending, cause):
    hands = "--knocker", "AS 2S 3S 4C 4H 4S JC JD JH 2C", "--defender", " ".join(SAMPLES[TEN_CARDS])
    command = ["sh", "-c", f'"$@" {ending}', "sh", sys.executable, "-m", "ginlens", "score", *hands]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert cause in ended.stderr


def test_a_photo_and_typed_cards_get_the_same_advice(run):
    typed, seen = run("advise", *HAND.split(), "--json"), run("advise", "--photo", KNOCK, "--json")
    assert typed == seen
    assert (typed[1][0]["discard"], typed[1][0]["deadwood"], typed[1][0]["can_knock"]) == (
        "KD",
        7,
        True,
    )


def test_a_rule_can_be_overridden(run):
    assert not run("advise", HAND, "--rule", "knock_limit=6", "--json")[1][0]["can_knock"]


def test_a_photo_without_a_hand_gives_the_reading_and_no_advice(run, tmp_path):
    Image.new("RGB", (640, 480), "green").save(photo := tmp_path / "felt.png")
    for command in (
        ["advise", "--photo", photo],
        ["score", "--knocker", photo, "--defender", TEN_CARDS],
    ):
        status, [line], errors = run(*command, "--json")
        assert (status, line["cards"], line["sure"], errors.count("\n")) == (3, [], False, 1)


def test_score_takes_cards_or_a_photo(run):
    arguments = "score", "--knocker", "AS 2S 3S 4C 4H 4S JC JD JH 2C", "--defender", TEN_CARDS
    [line] = run(*arguments, "--json")[1]
    assert (line["outcome"], line["winner"], line["points"]) == ("knock", "knocker", 28)
    assert "Defender's 30 - knocker's 2 = 28" in run(*arguments)[1]


def test_watch_prints_each_steady_hand_once(run, clip):
    status, lines, _ = run("watch", clip, "--json")
    whole = set(SAMPLES[KNOCK])
    assert status == 0
    assert [set(line["cards"]) for line in lines] == [
        whole - {clips.DRAWN},
        whole,
        whole - {clips.DISCARDED},
    ]
    assert lines[0]["time"] <= 1
    assert lines[1]["advice"]["discard"] == "KD"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["advise", "AS", "ZZ"], "'ZZ'"),
        (["advise", "last night.gin"], "put --game before"),
        (["analyze", KNOCK], "not a text file"),
        (["advise"], "either the cards"),
        (["advise", HAND, "--rule", "luck=1"], "no rule 'luck'"),
        (["advise", HAND, "--stock", "many"], "'many'"),
        (["score", "--knocker", "gone.jpg", "--defender", HAND], "'gone.jpg' does not exist"),
        (["advise", HAND, "--rule", "name=x"], "'name'"),
        (["score", "--knocker", "photos/gone", "--defender", HAND], "does not exist"),
        (["score", "--knocker", "AS/2S/3X", "--defender", HAND], "'3X' is not a card"),
        (["read", "*.nothing"], "'*.nothing'"),
        (["watch", "--", "0", "-x"], "arguments: -x."),
        (["--allow-host", "a b"], "not a host's name"),
        (["watch", "gone.mp4"], "not a file"),
        (["watch", "x" * 5000], "not a file"),
        (["watch", KNOCK], "still picture"),
        (["watch", ROOT / "pyproject.toml"], "not a video"),
        (["read", KNOCK, "--models", ROOT / "tests"], "finder.onnx"),
        (["--port", "70000"], "no port 70000"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    status, out, errors = run(*arguments)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_damaged_model_is_named(run, tmp_path):
    models = shutil.copytree(ROOT / "models", tmp_path / "models")
    (models / "reader.onnx").write_bytes((models / "reader.onnx").read_bytes()[:5000])
    status, _, errors = run("read", KNOCK, "--models", models)
    assert status == 2
    assert "reader.onnx' is damaged" in errors


def test_a_busy_port_is_named(run):
    with socket.create_server(("localhost", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, errors = run("--port", port, "--no-browser")
    assert (status, errors) == (2, f"ginlens: Port {port} is not free: give another with --port.\n")


def test_a_terminal_without_suit_symbols_gets_letters():
    command = [sys.executable, "-m", "ginlens", "advise", HAND]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    printed = subprocess.run(command, env=ascii_only, capture_output=True, check=True).stdout
    assert printed.startswith(b"Discard KD - deadwood 7 - you can knock")


def test_reading_a_photo_does_not_wait_for_the_compiler():
    program = f"import sys, ginlens; ginlens.read({str(KNOCK)!r}); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
