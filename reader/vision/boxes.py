"""From places in a picture to the boxes and lines of a result."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reader.reading import Box, Line, Symbol
from reader.vision.arrays import Floats


def boxes_of(corners: Floats, picture_size: tuple[int, int]) -> list[Box]:
    """The box around each set of corners, which are counted from the middle of the first pixel."""
    boxes = (np.hstack([corners.min(1), corners.max(1)]) + 0.5).clip(0, picture_size * 2)
    return list(map(tuple, boxes.round().astype(int).tolist()))


def line_of(text: str, symbols: Sequence[Symbol], **more: Any) -> Line:
    left, top, right, bottom = zip(*(symbol.box for symbol in symbols), strict=True)
    confidence = round(sum(symbol.confidence for symbol in symbols) / len(symbols), 3)
    return Line(text, (min(left), min(top), max(right), max(bottom)), confidence, tuple(symbols), **more)
