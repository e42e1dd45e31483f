"""Tracks the indices of one reading through later frames by template matching, with no network."""

from dataclasses import replace

import numpy as np

from vision.io.picture import Floats, Picture
from vision.models import crops
from vision.reading import Box, Reading

TRACKING_DETAIL = 640  # most frames are only tracked, and a JPEG decodes faster at half size
_COARSENESS = 2  # of a window's pixels against a crop's: an index may move by about its own gap
_INDEX = slice(18, 46), slice(16, 32)  # the rows and columns of a window that its index fills
_MIN_CORRELATION = 0.8


class Tracks:
    """A template of each index in a reading, and how far it has moved since."""

    def __init__(self, reading: Reading, frame: Picture) -> None:
        self._reading = reading
        self._start = np.array([d.axis for d in reading.detections], float).reshape(-1, 2, 2)
        self._shifts = np.zeros((len(self._start), 2))
        templates = self._windows(frame)[0][:, *_INDEX]
        templates = templates - templates.mean(axis=(1, 2), keepdims=True)
        self._templates = templates / (np.linalg.norm(templates, axis=(1, 2), keepdims=True) + 1e-6)

    def follow(self, frame: Picture) -> Reading | None:
        """Return the reading with its cards where they now are, or None if one has changed."""
        if frame.size != self._reading.size:
            return None
        windows, steps = self._windows(frame)
        correlation = _correlations(windows, self._templates)
        if correlation.max(axis=(1, 2)).min() < _MIN_CORRELATION:
            return None
        rows, columns = np.divmod(
            correlation.reshape(len(windows), -1).argmax(1), correlation.shape[2]
        )
        moves = np.stack([columns - _INDEX[1].start, rows - _INDEX[0].start], axis=1)
        self._shifts += (steps @ moves[..., None])[..., 0]
        detections = tuple(
            replace(seen, box=_shifted(seen.box, shift), axis=_shifted(seen.axis, shift))
            for seen, shift in zip(self._reading.detections, self._shifts, strict=True)
        )
        return replace(self._reading, detections=detections)

    def _windows(self, frame: Picture) -> tuple[Floats, Floats]:
        """Cut a grey, upright window on each index, with the map from its steps to the frame's."""
        pixels = frame.pixels(TRACKING_DETAIL)
        scale = max(pixels.shape[:2]) / max(frame.size)
        points = self._start + self._shifts[:, None]
        steps = crops.crop_to_picture(points)[:, :, :2] * _COARSENESS
        origins = points.mean(axis=1) - steps @ (crops.WIDTH / 2, crops.HEIGHT / 2)
        maps = np.concatenate([steps, origins[..., None]], axis=2) * scale
        grey = crops.cut([pixels], maps)[..., 1].astype(np.float32)  # red ink is dark in green
        # Smoothed, so that half a pixel's shift does not spoil the correlation of thin strokes.
        grey[:, 1:-1] = grey[:, :-2] / 4 + grey[:, 1:-1] / 2 + grey[:, 2:] / 4
        grey[..., 1:-1] = grey[..., :-2] / 4 + grey[..., 1:-1] / 2 + grey[..., 2:] / 4
        return grey, steps


def _correlations(windows: Floats, templates: Floats) -> Floats:
    """Correlate each template, of mean 0 and norm 1, with its window at each place that fits."""
    shape, (height, width) = windows.shape[1:], templates.shape[1:]
    spectra = np.fft.rfft2(windows) * np.fft.rfft2(templates, shape).conj()
    products = np.fft.irfft2(spectra, shape)[:, : 1 - height, : 1 - width]
    rows, columns = _runs(shape[0], height), _runs(shape[1], width).T
    sums, squares = rows @ windows @ columns, rows @ windows**2 @ columns
    # One grey level of spread is added, so that a blank window is like nothing.
    return np.asarray(products / np.sqrt(squares - sums**2 / templates[0].size + templates[0].size))


def _runs(length: int, run: int) -> Floats:
    """Return the matrix that sums each `run` of neighbours."""
    starts = length - run + 1
    return np.tri(starts, length, run - 1) - np.tri(starts, length, -1)


def _shifted(box: Box, shift: Floats) -> Box:
    x, y = round(float(shift[0])), round(float(shift[1]))
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y
