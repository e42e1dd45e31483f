"""Runs an ONNX file on the CPU with OpenCV, which needs no other runtime and reports to no one."""

import threading
from pathlib import Path

import cv2
import numpy as np

from vision.photo.picture import Floats

_CURE = "reinstall ginlens, or give a folder that holds finder.onnx and reader.onnx"


class ModelError(ValueError):
    """A model file is missing, damaged or not one of ours."""


class Network:
    def __init__(self, path: Path, sample_shape: tuple[int, ...], outputs: int) -> None:
        self._lock = threading.Lock()  # a network holds its input, and browsers share it
        level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        try:
            # From bytes, because OpenCV cannot open every Unicode path on Windows.
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
            fits = self.run(np.zeros(sample_shape, np.float32)).shape[1:2] == (outputs,)
        except OSError:
            raise ModelError(f"The model {str(path)!r} is missing: {_CURE}.") from None
        except cv2.error:
            fits = False
        finally:
            cv2.utils.logging.setLogLevel(level)
        if not fits:
            raise ModelError(f"The model {str(path)!r} is damaged or of another kind: {_CURE}.")

    def run(self, batch: Floats) -> Floats:
        with self._lock:
            self._net.setInput(batch)
            return np.array(self._net.forward())
