"""The `train` split of a labelled set, as sheets."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np

from reader.braille.cells import CELLS
from reader.vision.arrays import Floats, Grey
from training.braille.sheet import Cells, Sheet, dots_of
from training.sets import load_grey


def load_sheet(folder: Path, label: dict[str, Any]) -> Sheet:
    grey = load_grey(folder, label)
    front, back = boxed_cells(label.get("cells", [])), boxed_cells(label.get("back_cells", []))
    return Sheet(
        grey,
        front,
        back,
        light_on(grey, front) if len(front) >= len(back) else -light_on(grey, back),
        hidden_back=len(front) > 0 and "back_cells" not in label,
        partial=label.get("partial", False),
    )


def boxed_cells(rows: list[list[Any]]) -> Cells:
    if not rows:
        return Cells()
    boxes = np.array([row[:4] for row in rows], float)
    bits = np.array([CELLS.index(row[4]) for row in rows])
    centres, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2 - 0.5, boxes[:, 2:] - boxes[:, :2]
    return Cells(centres, sizes, line_angles(centres, sizes), dots_of(bits))


def line_angles(centres: Floats, sizes: Floats) -> Floats:
    """The slope of the line at each cell, from pairs of neighbours near it: boxes do not record it."""
    steps = centres[None] - centres[:, None]
    height = np.median(sizes[:, 1])
    along = (steps[..., 0] > 0) & (steps[..., 0] < 2.2 * height) & (np.abs(steps[..., 1]) < 0.5 * height)
    nearness = np.exp(-np.linalg.norm(steps, axis=2) / height)
    direction = nearness @ (steps * along[..., None]).sum(1)
    return np.arctan2(direction[:, 1], direction[:, 0])


def light_on(grey: Grey, cells: Cells) -> Floats:
    """A bump is brightest on the lamp's side, so the mean gradient at the dots points to the lamp."""
    if not len(cells):
        return np.zeros(2)
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), float(np.median(cells.sizes[:, 1])) / 16)
    x, y = np.clip(cells.dot_places().round(), 0, np.array(grey.shape[::-1]) - 1).astype(int).T
    gradient = np.array([cv2.Sobel(smooth, -1, *order)[y, x].mean() for order in ((1, 0), (0, 1))])
    return gradient / np.linalg.norm(gradient)
