"""Braille on a curve: around a bottle, along a rail, or on a page that dips into the spine."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats, pairs
from training.braille.sheet import Cells, Sheet

STEEPEST = 1.0  # radians from facing the camera, at the last cell


def bent(rng: Generator, sheet: Sheet) -> Sheet:
    """The sheet wrapped round a cylinder that stands upright or lies level, and is seen a little from one end."""
    points = np.vstack([sheet.front.centres, sheet.back.centres]) @ (1, 1j)
    middle, axis = complex(*sheet.grey.shape[::-1]) / 2, 1j if rng.random() < 0.25 else 1
    radius = (np.abs(((points - middle) / axis).real).max() + 25) / rng.uniform(0.4, STEEPEST)
    sag = rng.uniform(-0.4, 0.4) * radius

    def shown(flat: Floats) -> Floats:
        own = (flat - middle) / axis
        angle = own.real / radius
        return (radius * np.sin(angle) + 1j * (own.imag + sag * (1 - np.cos(angle)))) * axis + middle

    def moved(cells: Cells) -> Cells:
        centres = cells.centres @ (1, 1j)
        along, down = (shown(centres + step) - shown(centres) for step in (1, 1j))
        stretch = np.stack([abs(along), (down / along).imag * abs(along)], 1)
        return Cells(pairs(shown(centres)), cells.sizes * stretch, np.angle(along), cells.dots)

    rows, columns = np.indices(sheet.grey.shape, np.float32)
    seen = (columns + 1j * rows - middle) / axis
    angle = np.arcsin((seen.real / radius).clip(-1, 1))
    flat = (radius * angle + 1j * (seen.imag - sag * (1 - np.cos(angle)))) * axis + middle
    grey = cv2.remap(
        sheet.grey,
        flat.real.astype(np.float32),
        flat.imag.astype(np.float32),
        cv2.INTER_LINEAR,
        None,
        cv2.BORDER_REPLICATE,
    )
    shade = 1 - rng.uniform(0.1, 0.6) * (1 - np.cos(angle - rng.uniform(-0.5, 0.5)))
    sheen = np.exp(-(((angle - rng.uniform(-1, 1)) / rng.uniform(0.04, 0.2)) ** 2)) * rng.choice(
        [0, rng.uniform(0, 50)]
    )
    grey = (grey * shade + sheen).clip(0, 255).astype(np.uint8)
    return replace(sheet, grey=grey, front=moved(sheet.front), back=moved(sheet.back))
