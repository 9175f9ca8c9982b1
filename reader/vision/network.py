"""Running the ONNX models that ship with the package."""

import json
import os
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from reader.errors import MissingError
from reader.vision.arrays import Floats, Grey

# ONNX Runtime reports to its maker over the network unless this is set before it loads. We promise to work offline.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

STRIDE = 8  # pixels between the places of an output map; place (0, 0) lies on pixel (0, 0)
BLOCK = 16  # pixels; the sides of an input are multiples of this
MOST_PIXELS, OVERLAP = 2_400_000, 96  # in one part of an input, and rows that it shares with the next


def model_file(name: str) -> Path:
    path = Path(str(import_module("reader.models").__file__)).with_name(name)
    if not path.is_file():
        raise MissingError(f"The model {name} is missing: install reader again.")
    return path


class Network:
    def __init__(self, name: str) -> None:
        onnxruntime.disable_telemetry_events()  # Windows builds that ignore the variable
        options = onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0  # 0: one for each core
        options.enable_mem_pattern = False  # a plan for each input size would pile up over a batch
        options.add_session_config_entry("session.force_spinning_stop", "1")  # leave the cores to the next decoding
        self._model = onnxruntime.InferenceSession(model_file(f"{name}.onnx"), options, ["CPUExecutionProvider"])
        self.settings: dict[str, Any] = json.loads(self._model.get_modelmeta().custom_metadata_map["settings"])

    def maps(
        self, plane: Floats, gains: tuple[float, ...] = (1.0,), contrast: Callable[[Grey], Floats] = np.asarray
    ) -> Floats:
        """The output maps, channels first. Each input channel is the plane's contrast times one of the gains.

        A large plane is taken a few million pixels at a time, which bounds the memory.
        """
        count = min(-(-plane.size // MOST_PIXELS), -(-len(plane) // (4 * OVERLAP)))
        rows, parts = -(-len(plane) // (count * BLOCK)) * BLOCK, []
        for top in range(0, len(plane), rows):
            above = min(top, OVERLAP)
            maps = self._maps_of(contrast(plane[top - above : top + rows + OVERLAP]), gains)
            parts.append(maps[:, above // STRIDE :][:, : rows // STRIDE])
        return np.concatenate(parts, 1)

    def _maps_of(self, plane: Floats, gains: tuple[float, ...]) -> Floats:
        height, width = plane.shape
        padded = np.zeros((1, len(gains), height + -height % BLOCK, width + -width % BLOCK), np.float32)
        for channel, gain in zip(padded[0], gains, strict=True):
            np.multiply(plane, float(gain), out=channel[:height, :width])
        return self.run(padded)[0, :, : -(-height // STRIDE), : -(-width // STRIDE)]

    def run(self, pictures: Floats) -> Floats:
        """Both have the axes picture, channel, row and column."""
        return self._model.run(None, {"picture": pictures})[0]


@cache
def network(name: str) -> Network:
    return Network(name)


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def softmax(logits: Floats) -> Floats:
    """Along the last axis."""
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)
