"""Makes a clip of a moving hand that draws and discards, out of a rendered sample picture."""

import io
import math
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import ginlens
from ginlens import paths
from vision.photo.picture import Picture, Pixels

RATE = 30  # Chromium and OpenCV both play a file of JPEGs at about this rate
SIZE = 1280, 720
SECONDS_A_STAGE = 4
SAMPLE = paths.SAMPLES / "knock.jpg"
DRAWN, DISCARDED = "3S", "KD"


def write_clip(path: Path) -> Path:
    """Ten cards, then eleven, then ten again. A card is out of the hand when its index is blank."""
    stages = [_without(DRAWN), Picture(SAMPLE).pixels(), _without(DISCARDED)]
    with path.open("wb") as file:
        for number in range(len(stages) * SECONDS_A_STAGE * RATE):
            file.write(_frame(stages[number // (SECONDS_A_STAGE * RATE)], number))
    return path


def _without(card: str) -> Pixels:
    pixels = Picture(SAMPLE).pixels().copy()
    for detection in ginlens.read(SAMPLE).detections:
        if str(detection.card) == card:
            rank, pip = np.reshape(detection.axis, (2, 2))
            ends = [
                (end + (end - other) * 0.25).astype(int)
                for end, other in ((rank, pip), (pip, rank))
            ]
            mask = np.zeros(pixels.shape[:2], np.uint8)
            cv2.line(mask, ends[0].tolist(), ends[1].tolist(), 1, round(0.9 * math.dist(rank, pip)))
            pixels[mask > 0] = np.percentile(pixels[mask > 0], 80, axis=0)
    return pixels


def _frame(pixels: Pixels, number: int) -> bytes:
    time, (height, width) = number / RATE, pixels.shape[:2]
    view = cv2.getRotationMatrix2D((width / 2, height / 2), 5 * math.sin(1.3 * time), 0.8)
    view = view + np.array(
        [[0, 0, 35 * math.sin(0.9 * time)], [0, 0, 15 * math.cos(1.7 * time) - 90]]
    )
    frame = cv2.warpAffine(pixels, view, SIZE, borderMode=cv2.BORDER_REPLICATE)
    if number % 50 >= 47:  # now and then the hand jerks
        frame = cv2.blur(frame, (31, 9))
    content = io.BytesIO()
    Image.fromarray(frame).save(content, "JPEG", quality=80)
    return content.getvalue()
