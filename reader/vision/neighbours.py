"""Comparing each symbol only with those near it, which keeps time and memory linear."""

from collections.abc import Iterator

import cv2
import numpy as np

from reader.vision.arrays import Floats, Ints

CHUNK = 128  # symbols that are compared at a time


def stripes(levels: Floats, among: Floats, reach: float) -> Iterator[tuple[Ints, Ints]]:
    """Indices of some of the `levels` at a time, each with those of `among` that may lie within `reach` of them."""
    downward, others = np.argsort(levels), np.argsort(among)
    depths = among[others]
    for start in range(0, len(levels), CHUNK):
        these = downward[start : start + CHUNK]
        top, bottom = levels[these[0]] - reach, levels[these[-1]] + reach
        yield these, others[depths.searchsorted(top) : depths.searchsorted(bottom, "right")]


def strongest(centres: Floats, sizes: Floats, scores: Floats, most_overlap: float) -> Ints:
    """The indices of the boxes that no better box overlaps, the best first."""
    boxes, kept = np.hstack([centres - sizes / 2, sizes]), np.zeros(len(scores), bool)
    for these, near in stripes(centres[:, 1], centres[:, 1], 2 * sizes.max(initial=0)):
        winners = near[list(cv2.dnn.NMSBoxes(boxes[near].tolist(), scores[near].tolist(), 0, most_overlap))]
        kept[these] = np.isin(these, winners)
    return np.flatnonzero(kept)[np.argsort(-scores[kept], kind="stable")]


def nearest(points: Floats, among: Floats, reach: float) -> tuple[Ints, Floats]:
    """For each point, the index of the nearest in `among` and the distance to it. Past `reach`, that is infinite."""
    indices, distances = np.zeros(len(points), int), np.full(len(points), np.inf)
    ours, theirs = points @ (1, 1j), among @ (1, 1j)
    for these, near in stripes(ours.imag, theirs.imag, reach):
        if len(near):
            apart = abs(ours[these, None] - theirs[near])
            indices[these], distances[these] = near[apart.argmin(1)], apart.min(1)
    return indices, np.where(distances <= reach, distances, np.inf)
