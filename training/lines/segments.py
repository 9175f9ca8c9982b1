"""Readouts of seven segments, or of dots."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import Ink
from reader.vision.arrays import Floats, Grey, pairs
from training import texts

# Segments a to f run clockwise from the top, and g is the middle one. Each is given by its ends.
ENDS = {
    "a": (0, 1),
    "b": (1, 1 + 0.5j),
    "c": (1 + 0.5j, 1 + 1j),
    "d": (1j, 1 + 1j),
    "e": (0.5j, 1j),
    "f": (0, 0.5j),
    "g": (0.5j, 1 + 0.5j),
}
LIT = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg", "6": "acdefg", "7": "abc"}
LIT |= {"8": "abcdefg", "9": "abcdfg", "-": "g", "°": "abfg", " ": ""}
LIT |= {"A": "abcefg", "C": "adef", "E": "adefg", "F": "aefg", "H": "bcefg", "I": "bc", "L": "def", "O": "abcdef"}
LIT |= {"P": "abefg", "U": "bcdef", "d": "bcdeg", "n": "ceg", "o": "cdeg", "r": "eg"}
# Seven rows of five dots; each letter is one row, as a digit in base 32.
DOTS = {"0": "ehjlphe", "1": "4c4444e", "2": "eh1248v", "3": "v2421he", "4": "26aiv22", "5": "vgu11he"}
DOTS |= {"6": "68guhhe", "7": "v124888", "8": "ehhehhe", "9": "ehhf12c", "-": "000v000", " ": "0000000"}
MESSAGES = ("Err", "Lo", "HI", "OFF", "On", "End", "OL", "FULL", "CAL", "HOLd", "E", "P", "F", "----")
FINE = 2  # drawn this many times too large, then shrunk


@dataclass(frozen=True)
class Segments:
    """Lengths are in digit heights."""

    width: float
    stroke: float
    spacing: float
    gap: float  # between segments
    slant: float
    blunt: float  # from pointed ends to square ones
    point: float  # its radius
    point_room: float  # added to the spacing for it
    point_drop: float
    ghost: float  # the strength of unlit segments
    lit: dict[str, str]
    dotted: bool

    def set(self, rng: Generator, text: str, cap: float) -> Ink:
        """Leading spaces are unlit cells."""
        shapes: list[tuple[Floats, bool]] = []
        small = rng.uniform(0.6, 0.85) if rng.random() < 0.15 and text.count(".") + text.count(":") == 1 else 1.0
        x, size, raised = 0.0, 1.0, rng.random() < 0.15
        unit = min(1.0, rng.uniform(0.45, 1.2))  # the size of °C
        for character in text:
            if character in ".,:":
                room = self.point_room if character != ":" else self.point_room + 2 * self.point
                middle = x + (room - self.spacing) / 2
                heights = [0.3, 0.7] if character == ":" else [1 - self.point + self.point_drop]
                shapes += [(middle + 1j * y + self._dot(self.point), True) for y in heights]
                if character == ",":
                    shapes.append((middle + 1j * heights[0] + np.array([1, -1, -1 + 3.5j]) * self.point, True))
                x, size = x + room, small if character != ":" else 1.0
                continue
            narrow = unit * 0.6 if character == "°" else unit if "°" in text and character in "CF" else 1.0
            top = 0 if raised or character == "°" or (narrow < 1 and unit < 0.65) else 1 - size * narrow
            shapes += [(x + 1j * top + shape * size * narrow, on) for shape, on in self._cell(character)]
            x += self.width * size * narrow + self.spacing * (0.3 if character == "°" else 1)
            shapes.append((x - self.spacing / 2 + 1j * (1 - self.point) + self._dot(self.point), False))
        margin = 0.3
        cover = np.zeros((round((1 + 2 * margin) * cap) * FINE, round((x + 2 * margin + 0.3) * cap) * FINE), np.uint8)
        for shape, on in sorted(shapes, key=lambda item: item[1]):
            points = (shape + self.slant * (1 - shape.imag) + margin * (1 + 1j)) * cap * FINE
            shade = rng.uniform(215, 255) if on else 255 * self.ghost
            cv2.fillConvexPoly(cover, (pairs(points) * 8).astype(np.int32), shade, shift=3)
        shrunk: Grey = cv2.resize(cover, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)
        return Ink(shrunk, text.strip(), (margin + 0.5) * cap, cap)

    def _dot(self, radius: float) -> Floats:
        sides = 4 if self.blunt > 0.4 else 8
        return np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides) * radius * (1.3 if sides == 4 else 1.05)

    def _cell(self, character: str) -> list[tuple[Floats, bool]]:
        if self.dotted:
            rows = [int(row, 32) for row in DOTS[character]]
            rows[2:5] = [17] * 3 if character == "0" and self.slant < 0.01 and self.blunt > 0.5 else rows[2:5]
            dot = self._dot(self.width / 10 * (1 - 5 * self.gap))
            return [
                (complex((x + 0.5) * self.width / 5, (y + 0.5) / 7) + dot, bool(rows[y] >> 4 - x & 1))
                for y in range(7)
                for x in range(5)
            ]
        half, cell = self.stroke / 2, []
        for name, ends in ENDS.items():
            start, end = (
                complex(half + z.real * (self.width - 2 * half), half + z.imag * (1 - 2 * half)) for z in ends
            )
            along = (end - start) / abs(end - start)
            start, end = start + along * self.gap, end - along * self.gap
            back, side = along * half * (1 - self.blunt), 1j * along * half
            outline = [start, start + back + side, end - back + side, end, end - back - side, start + back - side]
            cell.append((np.array(outline), name in self.lit[character]))
        return cell


def segment_style(rng: Generator, led: bool) -> Segments:
    dotted = rng.random() < 0.07
    width = rng.uniform(0.6, 0.75) if dotted else rng.uniform(0.33, 0.66)
    stroke, spacing = (
        width * rng.uniform(0.1, 0.3),
        rng.uniform(0.08, 0.24) + rng.uniform(0, 0.2) * (rng.random() < 0.3),
    )
    point = max(0.03, stroke * rng.uniform(0.33, 0.68))
    tailless = {"6": "cdefg", "7": "abcf", "9": "abcfg"}
    return Segments(
        width,
        stroke,
        spacing,
        rng.uniform(0, 0.028),
        rng.choice([0, rng.uniform(0.03, 0.2), rng.uniform(0.03, 0.2)]) * (not dotted),
        rng.choice([0, 0, rng.uniform(0, 1)]),
        point,
        max(0, 2 * point + 0.02 - spacing) + rng.choice([0, 0, rng.uniform(0, 0.25)]),
        rng.choice([0, 0, rng.uniform(0, 0.1)]),
        rng.uniform(0, 0.25 if led else 0.14) * (rng.random() < 0.4),
        LIT | {digit: lit for digit, lit in tailless.items() if rng.random() < (0.35 if digit == "7" else 0.12)},
        dotted,
    )


def readout(rng: Generator, dotted: bool) -> str:
    """What a display might show."""
    chance = rng.random()
    if chance < 0.04 and not dotted:
        return texts.pick(rng, MESSAGES)
    if chance < 0.16:
        parts = [texts.drawn(rng, "0112", 0, 1) + texts.drawn(rng, "0123456789", 1)]
        parts += [f"{rng.integers(60):02}" for _ in range(rng.integers(1, 3))]
        return (":" if chance < 0.145 else "-").join(parts)
    length = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8])
    text = ("0" * rng.integers(1, 4) * (rng.random() < 0.2) + texts.drawn(rng, "001123456789", length))[:length]
    if chance > 0.975:  # any point may be lit
        return "".join(digit + "." * (rng.random() < 0.7) for digit in text[:5])
    if length > 1 and rng.random() < 0.62:
        decimals = min(length - 1, rng.choice([1, 1, 1, 2, 2, 2, 3, 4]))
        text = text[:-decimals] + ("." if rng.random() < 0.96 else ",") + text[-decimals:]
    ending = texts.pick(rng, ["°C", "°F", "°C", "°", "C"]) if rng.random() < 0.13 and length < 5 and not dotted else ""
    return " " * rng.integers(0, 3) * (rng.random() < 0.3) + "-" * (rng.random() < 0.08) + text + ending
