"""A flat thing with writing on it, and the writing's places."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from reader.font.typesetting import Ink
from reader.vision.arrays import Floats, Grey
from reader.vision.strips import Band


@dataclass(frozen=True)
class Written:
    band: Band
    text: str
    display: bool = False

    def moved(self, step: complex) -> "Written":
        return Written(self.band.moved(step), self.text, self.display)


@dataclass(frozen=True)
class Panel:
    grey: Grey
    lines: list[Written]
    partial: bool = False  # it holds other writing too, whose places are unknown
    joined: list[Written] = field(default_factory=list)  # neighbours that might be taken for one line


class Layer:
    """Ink that is being laid out, from 0 to 1."""

    def __init__(self, height: float, width: float) -> None:
        self.cover: Floats = np.zeros((round(height), round(width)), np.float32)
        self.lines: list[Written] = []

    def write(self, ink: Ink, left: float, middle: float, display: bool = False) -> Band | None:
        """Lay the ink with the middle of its capitals at this height, if it fits and touches no other line."""
        x, y = round(left), round(middle - ink.middle)
        place = self.cover[max(0, y) : y + len(ink.cover), max(0, x) : x + ink.cover.shape[1]]
        lit = np.flatnonzero(ink.cover.max(0) > 0.4 * ink.cover.max())
        if place.shape != ink.cover.shape or not len(lit) or (place[ink.cover > 60] > 0.3).any():
            return None
        level = y + ink.middle - 0.5
        band = Band(complex(x + lit[0] - 0.5, level), complex(x + lit[-1] + 0.5, level), ink.cap)
        if any(crowds(band, line.band) for line in self.lines):
            return None
        cv2.max(place, ink.cover * np.float32(1 / 255), dst=place)
        self.lines.append(Written(band, ink.text, display))
        return band


def crowds(one: Band, other: Band) -> bool:
    """Whether two level lines overlap, or are alike and so close that they would be one."""
    gap = max(one.start.real, other.start.real) - min(one.end.real, other.end.real)
    alike = 0.6 < one.cap / other.cap < 1.67
    return abs(one.start.imag - other.start.imag) < 0.52 * (one.cap + other.cap) and gap < one.cap * 0.9 * alike
