"""Braille that is flat: printed dots, and dots, rings or triangles drawn with a pen."""

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats, Grey, pairs
from training.braille.embossing import PITCH, SIDE, Grid, random_text
from training.braille.sheet import Cells, Sheet
from training.clutter import smooth_noise

FINE = 2  # marks are drawn so many times larger, and shrunk
SHIFT = 3  # bits of a pixel in the points that OpenCV is given


def random_drawing(rng: Generator) -> Sheet:
    dot_step = PITCH * rng.uniform(0.8, 1.15)
    grid = Grid(dot_step, dot_step * rng.uniform(2.3, 3.3), PITCH * rng.uniform(4, 8), (30, rng.uniform(20, 60)))
    cells = grid.place(random_text(rng, grid))
    return Sheet(draw(rng, (SIDE, SIDE), cells, by_hand=rng.random() < 0.5), cells)


def draw(rng: Generator, shape: tuple[int, int], cells: Cells, by_hand: bool) -> Grey:
    ink = np.zeros((shape[0] * FINE, shape[1] * FINE), np.uint8)
    shaky = rng.uniform(0.3, 1) if by_hand else 0.0
    radius = PITCH * (rng.uniform(0.13, 0.36) if by_hand else rng.uniform(0.2, 0.52))
    corners = 3 if by_hand and rng.random() < 0.2 else 14
    hollow = rng.random() < (0.4 if by_hand else 0.12)
    tall = np.exp(rng.normal(0.12, 0.15)) if by_hand else 1.0
    stroke = int(rng.integers(1, 4))
    around = np.exp(2j * np.pi * (np.arange(corners) / corners - 0.25))
    for place in cells.dot_places() @ (1, 1j):
        outline = around * radius * (1.3 if corners == 3 else 1) * (1 + shaky * rng.normal(0, 0.07, corners))
        outline = (outline.real + 1j * outline.imag * tall) * np.exp(shaky * complex(*rng.normal(0, 0.12, 2)))
        outline += place + shaky * PITCH * complex(*rng.normal(0, 0.075, 2))
        points = [(pairs(outline + 0.25 + 0.25j) * (FINE << SHIFT)).astype(np.int32)]
        shade = 255 * (1 - shaky * rng.uniform(0, 0.35))
        if not hollow:
            cv2.fillPoly(ink, points, shade * (1 - shaky * rng.uniform(0, 0.4)), cv2.LINE_AA, SHIFT)
        if hollow or by_hand:
            cv2.polylines(ink, points, True, shade, stroke if hollow else 1, cv2.LINE_AA, SHIFT)
    if not by_hand and not hollow and rng.random() < 0.3:  # a speck or a ring stands for each dot that is not raised
        size, width = (int(rng.integers(1, 3)), -1) if rng.random() < 0.7 else (round(radius * FINE * 0.8), 1)
        for place in Cells(cells.centres, cells.sizes, cells.angles, 1 - cells.dots).dot_places():
            cv2.circle(ink, (place * FINE).round().astype(int).tolist(), size, 200, width, cv2.LINE_AA)
    cover = cv2.resize(ink, shape[::-1], interpolation=cv2.INTER_AREA) / np.float32(255)
    if by_hand and rng.random() < 0.5:
        cover = np.maximum(cover, ruled(rng, shape))
    paper = rng.uniform(90, 250) * (1 + smooth_noise(rng, shape, 150) * rng.uniform(0, 0.05))
    paper += smooth_noise(rng, shape, rng.uniform(1, 3)) * rng.uniform(0, 2) ** 2
    grey: Grey = (paper * (1 - cover * rng.uniform(0.2, 0.95))).clip(0, 255).astype(np.uint8)
    return 255 - grey if rng.random() < 0.1 else grey


def ruled(rng: Generator, shape: tuple[int, int]) -> Floats:
    """The lines and the margin of a notebook."""
    lines = np.zeros(shape, np.uint8)
    step, slope = PITCH * rng.uniform(0.85, 2.2), rng.normal(0, 0.02) * shape[1]
    for y in np.arange(-rng.uniform(0, step) - abs(slope), shape[0] + abs(slope), step):
        cv2.line(lines, (0, round(y)), (shape[1], round(y + slope)), 255, 1, cv2.LINE_AA)
    if rng.random() < 0.3:
        x = int(rng.integers(shape[1]))
        cv2.line(lines, (x, 0), (x + int(rng.integers(-3, 4)), shape[0]), 255, 1, cv2.LINE_AA)
    return lines * np.float32(rng.uniform(0.05, 0.5) / 255)
