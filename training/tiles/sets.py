"""One make of tiles or dice: the look of its faces."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import Type
from reader.vision.arrays import Floats, Grey, pairs
from training.fonts import Font
from training.surfaces import wood

FACE = 64  # pixels to the side of a face, as it is drawn


@dataclass
class TileSet:
    letters: Type
    scores: Type | None
    letter_place: complex  # from the middle of the face, in sides
    score_place: complex
    ground: float  # grey levels
    ink: float
    wooden: float  # strength of the grain
    outline: Floats  # 1 inside the face's rounded corners
    rim: Floats  # how the light falls on its edge
    aspect: float  # height over width
    thickness: float  # in sides; 1 for dice
    engraved: float  # strength of the glint in each stroke
    underlined: bool  # under letters that turn into others
    photos: dict[str, list[Grey]] = field(default_factory=dict)  # real faces to use instead

    def face(self, rng: Generator, letter: str) -> tuple[Floats, Floats]:
        """The face, and where its letter is. An empty letter gives a blank."""
        cover = np.zeros((FACE, FACE), np.float32)
        place = self.letter_place + complex(*rng.normal(0, 0.012, 2))
        if letter == "Q" and rng.random() < 0.4:
            stamp(cover, self.letters, "O", place)
            add_tail(rng, cover)
        elif letter:
            stamp(cover, self.letters, letter, place)
        if letter in self.photos:
            photo = self.photos[letter][rng.integers(len(self.photos[letter]))]
            return cv2.resize(photo[3:-3, 3:-3], (FACE, FACE)).astype(np.float32), cover
        marks = cover.copy()
        if self.scores and letter:
            stamp(marks, self.scores, str(rng.choice([1, 1, 1, 1, 2, 3, 4, 5, 8, 10])), self.score_place)
        if self.underlined and letter and letter in "MWNZ":
            stamp(marks, self.letters, "_", self.letter_place - 0.02j)
        if self.engraved:
            marks -= np.roll(cv2.erode(marks, np.ones((3, 3))), rng.integers(-1, 2, 2), (0, 1)) * marks * self.engraved
        ground = self.ground * (self.rim + rng.normal(0, 0.015 + self.wooden / 2))
        if self.wooden:
            ground = ground * (1 + wood(rng, cover.shape) * self.wooden * rng.uniform(0.3, 1.5))
        return (ground + (self.ink - ground) * marks * rng.uniform(0.85, 1)).astype(np.float32), cover


def stamp(cover: Floats, kind: Type, text: str, place: complex) -> None:
    """Write the text with its middle at a place that is counted in sides from the picture's middle."""
    ink = kind.set(text)
    height, width = cover.shape
    matrix = np.array(
        [[1, 0, width * (0.5 + place.real) - ink.cover.shape[1] / 2], [0, 1, height * (0.5 + place.imag) - ink.middle]]
    )
    np.maximum(cover, cv2.warpAffine(ink.cover, matrix, (width, height)) * np.float32(1 / 255), out=cover)


def add_tail(rng: Generator, cover: Floats) -> None:
    """Make an O into a Q. Fonts differ more in this stroke than in any other, and in some it is a mere stub."""
    left, top, width, height = cv2.boundingRect((cover > 0.4).astype(np.uint8))
    stroke, angle = max(2.0, cover[top + height // 2].sum() / 2), rng.uniform(0.8, 1.6)
    rim = complex(left + width / 2 * (1 + np.cos(angle)), top + height / 2 * (1 + np.sin(angle)))
    along = np.exp(1j * rng.uniform(0.2, angle)) * height
    ends = pairs(
        np.array([rim - along * rng.choice([0.03, rng.uniform(0, 0.3)]), rim + along * rng.uniform(0.07, 0.22)])
    )
    start, end = ends.round().astype(int).tolist()
    cv2.line(cover, start, end, 1, round(stroke * rng.uniform(0.6, 1)))


def tile_set(rng: Generator, font: Font, scored: bool, dice: bool) -> TileSet:
    cap = rng.uniform(0.38, 0.6) if scored or dice else rng.uniform(0.42, 0.68)
    weight = rng.uniform(0, 0.05) * (rng.random() < 0.5)
    letters = Type(font, cap * FACE / font.cap, stretch=rng.uniform(0.88, 1.12), weight=weight)
    letters.stretch *= min(1, (0.78 if scored else 0.88) * FACE / letters.set("W").cover.shape[1])
    scores = Type(font, rng.uniform(0.13, 0.23) * FACE / font.cap, weight=0.03) if scored else None
    ground = rng.uniform(120, 250)
    ink = ground * rng.uniform(0.02, 0.35 if rng.random() < 0.85 else 0.62)
    if rng.random() < 0.15:
        ground, ink = rng.uniform(15, 110), rng.uniform(160, 255)
    radius = FACE * (rng.uniform(0.06, 0.25) if dice else rng.uniform(0.01, 0.17))
    y, x = np.indices((FACE, FACE), np.float32) - (FACE - 1) / 2
    depth = radius - np.hypot((abs(x) - FACE / 2 + radius).clip(0), (abs(y) - FACE / 2 + radius).clip(0))
    depth = np.where(depth < radius, depth, FACE / 2 - np.maximum(abs(x), abs(y)))
    edge = (1 - depth / rng.uniform(1.5, 6)).clip(0, 1)
    return TileSet(
        letters,
        scores,
        complex(rng.uniform(-0.1, 0.01), rng.uniform(-0.09, 0.02)) if scored else complex(0, rng.normal(0, 0.02)),
        complex(rng.uniform(0.27, 0.36), rng.uniform(0.22, 0.35) * (1 if rng.random() < 0.93 else -1)),
        ground,
        ink,
        rng.uniform(0.02, 0.1) * (rng.random() < (0.6 if scored else 0.15)),
        depth.clip(0, 1).astype(np.float32),
        1 + edge * (rng.uniform(-0.35, 0.08) + (x * rng.normal(0, 0.1) + y * rng.normal(0, 0.1)) / (FACE / 2)),
        rng.uniform(1, 1.15) if scored else 1.0,
        1.0 if dice else rng.uniform(0.15, 0.35),
        rng.uniform(0.2, 0.75) * (rng.random() < (0.5 if dice else 0.15)),
        rng.random() < (0.15 if dice else 0.02),
    )
