"""The labels and pictures of a set. Training takes `train_labels` alone."""

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from reader.vision.arrays import Grey


def train_labels(folder: Path) -> list[dict[str, Any]]:
    return labels_of(folder, "train")


def labels_of(folder: Path, split: str) -> list[dict[str, Any]]:
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    return [label for label in labels if label["split"] == split]


def load_grey(folder: Path, label: dict[str, Any]) -> Grey:
    grey = cv2.imdecode(np.fromfile(folder / label["file"], np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None, label["file"]
    return grey
