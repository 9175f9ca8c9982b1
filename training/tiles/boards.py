"""Game boards and other print that lies under and beside tiles, and is no tile."""

import cv2
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import Type
from reader.vision.arrays import Floats, pairs
from training import texts
from training.fonts import Font
from training.tiles.sets import stamp

LEGENDS = [
    "DOUBLE LETTER SCORE",
    "TRIPLE WORD SCORE",
    "DOUBLE WORD",
    "TRIPLE LETTER",
    "DL",
    "TW",
    "DW",
    "2L",
    "3W",
    "x2",
]


def board(rng: Generator, font: Font, squares: int, pitch: int) -> Floats:
    """Its first square's middle lies half a pitch from the corner."""
    ground, rule, width = (
        rng.uniform(50, 240),
        rng.choice([rng.uniform(200, 255), rng.uniform(0, 255)]),
        rng.integers(1, 4),
    )
    shades = np.full((squares, squares), ground, np.float32) + rng.normal(0, 2, (squares, squares)).astype(np.float32)
    picture = shades.repeat(pitch, 0).repeat(pitch, 1)
    ruled = (np.arange(len(picture)) + width // 2) % pitch < width
    picture[ruled], picture[:, ruled] = rule, rule
    if rng.random() < 0.35:  # a raised grid casts a shadow
        picture[np.roll(ruled, width)] *= (shadow := rng.uniform(0.5, 0.9))
        picture[:, np.roll(ruled, width)] *= shadow
    teeth, turn = rng.random() < 0.6, rng.choice([0, 0, 0, 1, 2, 3])
    premiums = [premium(rng, font, pitch) for _ in range(4)]
    for row, column in rng.integers(squares, size=(squares * squares // 3, 2)):
        shade, ink, cover = premiums[rng.integers(4)]
        middle = complex(column + 0.5, row + 0.5) * pitch
        for tooth in [complex(x, 0.5) * 1j**side * pitch for side in range(4) for x in (-0.17, 0, 0.17)] * teeth:
            points = middle + tooth + np.array([1, 1j, -1, -1j]) * pitch * 0.1
            cv2.fillConvexPoly(picture, pairs(points).astype(np.int32), shade)
        square = picture[row * pitch : (row + 1) * pitch, column * pitch : (column + 1) * pitch]
        square[1:-1, 1:-1] = (shade + (ink - shade) * np.rot90(cover, turn))[1:-1, 1:-1]
    return picture


def premium(rng: Generator, font: Font, pitch: int) -> tuple[float, float, Floats]:
    """A square's shade, its ink's, and its legend or star."""
    cover = np.zeros((pitch, pitch), np.float32)
    if rng.random() < 0.2:
        rays = rng.choice([5, 5, 5, 4, 8])
        star = np.exp(1j * np.pi * (np.arange(2 * rays) / rays - 0.5)) * np.tile([0.42, 0.17], rays) * pitch
        cv2.fillPoly(cover, [pairs(star + complex(pitch, pitch) / 2).astype(np.int32)], 1)
    elif rng.random() < 0.9:
        words = texts.pick(rng, LEGENDS + LEGENDS[:2] * 3).split()
        kind = Type(font, pitch * (0.5 if len(words) == 1 else 0.21), weight=0.03, stretch=rng.uniform(0.8, 1.05))
        for row, word in enumerate(words):
            stamp(cover, kind, word, 0.24j * (row - (len(words) - 1) / 2))
    shade = rng.uniform(40, 250)
    return shade, rng.uniform(200, 255) if shade < 120 and rng.random() < 0.6 else rng.uniform(0, 50), cover


def add_print(rng: Generator, picture: Floats, font: Font, scale: float) -> None:
    """Words, a number or a paragraph, on the surface or on a plate of its own."""
    lines = texts.pick(
        rng,
        [
            [texts.word(rng).upper() + "S"],
            [texts.drawn(rng, "23456789", 1, rng.choice([1, 4]))],
            [texts.line(rng, 30)[:30] for _ in range(rng.integers(2, 8))],
        ],
    )
    size = scale * (rng.uniform(0.4, 1.8) if len(lines) == 1 else rng.uniform(0.25, 0.9))
    kind = Type(font, size, tracking=rng.uniform(0, 0.25) * (len(lines) == 1), weight=rng.uniform(0, 0.06))
    inks = [kind.set(line).cover for line in lines]
    widest, leading = max(ink.shape[1] for ink in inks), int(size * rng.uniform(0, 0.3))
    cover = np.vstack([np.pad(ink, ((0, leading), (0, widest - ink.shape[1]))) for ink in inks])
    cover = np.pad(cover, int(size * rng.uniform(0.15, 0.55))).astype(np.float32) / 255
    matrix = cv2.getRotationMatrix2D((0, 0), rng.choice([0, 90, rng.uniform(0, 360)]), 1)
    matrix[:, 2] = rng.uniform(0.1, 0.7, 2) * picture.shape[::-1]
    shade = rng.uniform(0, 255)
    if rng.random() < 0.6:
        picture += (shade - picture) * cv2.warpAffine(np.ones_like(cover), matrix, picture.shape[::-1])
    picture += ((shade + rng.uniform(90, 165)) % 255 - picture) * cv2.warpAffine(cover, matrix, picture.shape[::-1])
