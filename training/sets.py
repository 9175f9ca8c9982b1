"""The `train` split of a labelled set."""

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from reader.vision.arrays import Grey


def train_labels(folder: Path) -> list[dict[str, Any]]:
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    return [label for label in labels if label["split"] == "train"]


def load_grey(folder: Path, label: dict[str, Any]) -> Grey:
    grey = cv2.imdecode(np.fromfile(folder / label["file"], np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None, label["file"]
    return grey
