"""Panels as a camera sees them: single lines for the recogniser, and whole views for the finder."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats, Grey, pairs
from reader.vision.strips import Band, cut, filling
from training import texts
from training.camera import photograph
from training.fonts import Fonts, usable
from training.lines.ctc import Piece
from training.lines.devices import display, wheels
from training.lines.panels import Panel, Written
from training.lines.photos import boxed_displays, cropped_words
from training.lines.printed import misjudged
from training.lines.signs import handwriting, sign
from training.pool import pooled
from training.surfaces import Surfaces

ROWS, CAP = 32, 20.0  # pixels: the strip's height, and a capital's in it


class Studio:
    def __init__(self, data: Path) -> None:
        fonts = usable(data)
        self.any = Fonts(fonts, lambda font: font.plainness**4 * (1 if font.slanted else 3))
        self.plain = Fonts([font for font in fonts if font.plainness > 0.9 and not font.slanted and font.cased])
        self.surfaces = Surfaces.for_training(data)
        self.words, self.displays = cropped_words(data), boxed_displays(data)

    def panel(self, rng: Generator) -> Panel:
        chance = rng.random()
        if chance < 0.39:
            panel = display(rng, self.plain, self.surfaces)
        elif chance < 0.42:
            panel = wheels(rng, self.plain)
        elif chance < 0.54:
            panel = handwriting(rng)
        else:
            panel = sign(rng, self.any, self.surfaces, numeric=chance < 0.75)
        return panel if panel.lines else self.panel(rng)


def scene_pieces(data: Path, rng: Generator) -> Iterator[Piece]:
    return studio_pieces(Studio(data), rng)


def studio_pieces(studio: Studio, rng: Generator) -> Iterator[Piece]:
    generated = pooled(rng, lambda: studio.panel(rng), uses=4, size=1000)
    while True:
        chance = rng.random()
        if chance < 0.04:
            yield nothing(rng, studio.surfaces)
        elif chance < 0.12:
            panel = texts.pick(rng, studio.words)
            yield seen(rng, panel.grey, panel.lines[0], real=True)
        elif chance < 0.21 and studio.displays:
            panel = texts.pick(rng, studio.displays)
            yield seen(rng, panel.grey, panel.lines[0], real=True, roomy=rng.random() < 0.4)
        else:
            panel = next(generated)
            lines = panel.lines + panel.joined
            weights = np.array([line.band.cap**2 * (2 if line in panel.joined else 1) for line in lines])
            line, grey = lines[rng.choice(len(lines), p=weights / weights.sum())], panel.grey
            if rng.random() < 0.3:  # with whatever lies to its left and right
                before, after = (studio.surfaces.photo(rng, (len(grey), 60)).astype(np.uint8) for _ in range(2))
                line, grey = line.moved(60), np.hstack([before, grey, after])
            clear = len(panel.lines) == 1 or (line.display and not panel.joined)  # no other number lies beside it
            yield seen(rng, grey, line, real=False, roomy=clear and rng.random() < 0.4)


def nothing(rng: Generator, surfaces: Surfaces) -> Piece:
    if rng.random() < 0.3:  # a whole photo, as the reader tries it in case it is a crop
        grey = cv2.resize(
            surfaces.photo(rng, (300, 400)), (int(rng.integers(32, 90)), 48), interpolation=cv2.INTER_AREA
        )
    else:
        grey = surfaces.any(rng, (48, int(rng.integers(20, 130))))
    return Piece(cut(grey.clip(0, 255).astype(np.uint8), filling(grey.shape[::-1]).widened(0.3, 0.3), ROWS, CAP), "")


def seen(rng: Generator, grey: Grey, line: Written, real: bool, roomy: bool = False) -> Piece:
    """The line from the side, from afar or out of focus, and cut as the finder or a user might cut it."""
    band = line.band
    cap = min(1.2 * band.cap, rng.uniform(17 if line.display else 9, 42))
    step = band.cap / cap
    stretch = np.exp(rng.normal(-0.03, 0.1 if real else 0.17))
    width, height = round(band.length / step * stretch + 4 * cap), round(2.4 * cap)
    level = Band(complex(2 * cap, (height - 1) / 2), complex(width - 2 * cap, (height - 1) / 2), cap)
    corners = level.corners()
    corners[:, 0] += np.array([1, 1, -1, -1]) * cap * rng.normal(0, rng.choice([0.02, 0.1]))
    corners[:, 1] += np.array([1, -1, 1, -1]) * min(cap, level.length / 3) * rng.normal(0, 0.04)
    if step > 2:  # shrinking in one step would skip over thin strokes
        grey = cv2.resize(grey, None, fx=1.5 / step, fy=1.5 / step, interpolation=cv2.INTER_AREA)
    source = (band.corners() + 0.5) * (1.5 / step if step > 2 else 1) - 0.5
    matrix = cv2.getPerspectiveTransform(source.astype(np.float32), corners.astype(np.float32))
    view = cv2.warpPerspective(grey, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    view = degraded(rng, view, cap, 0.4 if real else 1.0)
    if rng.random() < 0.15 and not real:
        left, right, top, bottom = (np.array([2, 2, 0.7, 0.7]) * cap - rng.uniform(0.03, 0.3, 4) * cap).astype(int)
        view = view[top:-bottom, left:-right]
        band = filling(view.shape[::-1]).widened(0.3, 0.3)
    else:
        band = misjudged(rng, level, 1.5).widened(*rng.uniform(0, (0.9, 1.2)) * roomy)
    upright = rng.random() > 0.1
    wider = rng.uniform(1, 1.5) if line.display else 1.0  # the reader takes a wider look for a display's tiny points
    return Piece(cut(view, band if upright else band.flipped(), ROWS, CAP, wider), line.text, upright, line.display)


def degraded(rng: Generator, grey: Grey, cap: float, harshness: float) -> Grey:
    if rng.random() < 0.25 * harshness:
        grey = cv2.GaussianBlur(grey, (0, 0), cap * rng.uniform(0.01, 0.04))
    elif rng.random() < 0.12 * harshness:  # a shaking hand
        grey = cv2.blur(grey, (1 + 2 * round(cap * rng.uniform(0, 0.06)), 1 + 2 * round(cap * rng.uniform(0, 0.06))))
    if rng.random() < 0.2:
        noise = rng.standard_normal(grey.shape, np.float32) * np.float32(grey.std() * rng.uniform(0.03, 0.25))
        grey = (grey + noise).clip(0, 255).astype(np.uint8)
    return photograph(rng, grey, 0.6 * harshness)


def placed(rng: Generator, panel: Panel, side: int, cap: float, angle: float, squint: float) -> tuple[Panel, Floats]:
    """The panel in a square view, with one of its lines `cap` high and in sight; and the pixels that it covers."""
    band = max((texts.pick(rng, panel.lines).band for _ in range(2)), key=lambda band: band.cap)
    zoom, grey = cap / band.cap, panel.grey
    shrink = min(1.0, 1.2 * zoom)
    if shrink < 1:
        grey = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    focus = band.start + (band.end - band.start) * rng.uniform(0.2, 0.8)
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * max(panel.grey.shape) / 2
    narrowed = square.real * np.exp(rng.normal(0, 1.5 * squint)) + 1j * square.imag
    shown = (narrowed + (rng.normal(0, squint, 4) + 1j * rng.normal(0, squint, 4)) * abs(square[0].real)) * zoom
    shown = shown * np.exp(1j * angle) + complex(*rng.uniform(0.25, 0.75, 2)) * side
    matrix = cv2.getPerspectiveTransform(pairs(focus + square), pairs(shown))
    back = np.array([[1, 0, (1 - shrink) / 2], [0, 1, (1 - shrink) / 2], [0, 0, shrink]])
    view = cv2.warpPerspective(grey, matrix @ back, (side, side), borderMode=cv2.BORDER_REPLICATE)
    covered = cv2.warpPerspective(np.full_like(grey, 255), matrix @ back, (side, side)) / np.float32(255)
    lines = [replace(line, band=projected(line.band, matrix)) for line in panel.lines]
    return Panel(view, lines, panel.partial), covered


def projected(band: Band, matrix: Floats) -> Band:
    down = 0.5j * band.along * band.cap
    points = pairs(np.array([band.start, band.end, band.middle - down, band.middle + down]))
    start, end, top, bottom = cv2.perspectiveTransform(points[None], matrix)[0] @ np.array([1, 1j])
    return Band(start, end, abs(((bottom - top) / (end - start)).imag) * abs(end - start))
