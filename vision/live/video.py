"""Frames from a camera or a video file, each with its time in seconds."""

import os
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import cv2
from PIL import Image

from vision.photo.picture import Picture

_LEAST_STEP = 0.06  # seconds: frames closer together than this add no evidence
_USUAL_RATE = 30
_CAMERA_PATIENCE = 5


class VideoError(ValueError):
    """The source gives no frames. The message is one line that names the cause and the cure."""


def frames(source: str) -> Iterator[tuple[Picture, float]]:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # our own message is the clearer one
    # A playlist is a file too, and must not be followed out onto the network.
    os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "protocol_whitelist;file")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    is_camera = source.isascii() and source.isdigit() and len(source) < 4
    if not is_camera and not Path(source).is_file():
        raise VideoError(f"{source!r} is not a file: give a video, or a camera's number such as 0.")
    capture = cv2.VideoCapture(int(source) if is_camera else str(Path(source).absolute()))
    timed = _newest_frames(capture, source) if is_camera else _every_frame(capture, source)
    for pixels, seconds in timed:
        yield Picture(Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))), seconds


def _every_frame(
    capture: cv2.VideoCapture, name: str
) -> Iterator[tuple[cv2.typing.MatLike, float]]:
    rate, last = capture.get(cv2.CAP_PROP_FPS), -1.0
    try:
        for number in count():
            if not capture.grab():
                break
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if stamp > 0 else number / (rate if rate > 0 else _USUAL_RATE)
            if seconds - last >= _LEAST_STEP and (frame := capture.retrieve())[0]:
                last = seconds
                yield frame[1], seconds
    finally:
        capture.release()
    if last < 0:
        raise VideoError(f"{name!r} is not a video that can be played: try an MP4 or WebM file.")


def _newest_frames(
    capture: cv2.VideoCapture, name: str
) -> Iterator[tuple[cv2.typing.MatLike, float]]:
    """A thread keeps emptying the camera's buffer, so that old frames are dropped."""
    if not capture.isOpened():
        raise VideoError(f"Camera {name} cannot be opened: plug it in, or try another number.")
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    newest: queue.Queue[tuple[cv2.typing.MatLike, float]] = queue.Queue()
    done, start = threading.Event(), time.monotonic()

    def grab() -> None:
        while not done.is_set() and (frame := capture.read())[0]:
            with suppress(queue.Empty):
                newest.get_nowait()
            newest.put((frame[1], time.monotonic() - start))
        capture.release()

    grabber = threading.Thread(target=grab, daemon=True)
    grabber.start()
    try:
        while True:
            yield newest.get(timeout=_CAMERA_PATIENCE)
    except queue.Empty:
        raise VideoError(f"Camera {name} has stopped: plug it in, and start again.") from None
    finally:
        done.set()
        grabber.join(1)
