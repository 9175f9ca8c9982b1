"""Lines as screens and scanners show them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import FULL, LIGHT, UNHINTED, Ink, Type
from reader.vision.arrays import Floats, Grey
from reader.vision.strips import Band, cut
from training import texts
from training.camera import compressed, photograph
from training.clutter import smooth_noise
from training.fonts import EVERYDAY, Fonts, usable, varied
from training.lines.ctc import Piece

ROWS, CAP = 24, 13.0  # pixels: the strip's height, and a capital's in it


class Printer:
    def __init__(self, data: Path) -> None:
        fonts = usable(data)
        cased = [font for font in fonts if font.cased]
        self.everyday = Fonts([font for font in cased if EVERYDAY.fullmatch(font.family)])
        self.plain = Fonts([font for font in cased if font.plain])
        self.any = Fonts(fonts)

    def type(self, rng: Generator, cap: float) -> Type:
        fonts = texts.pick(rng, [self.everyday] * 5 + [self.plain] * 12 + [self.any] * 3)
        font = fonts.pick(rng)
        if fonts is self.everyday and not font.regular and rng.random() < 0.6:
            font = fonts.pick(rng)
        cap *= 1 if font.plain else 1.3
        kind = varied(rng, font, round(cap / font.cap), 0.15 if fonts is self.everyday else 0.45)
        if cap < 14:
            kind.hinting = texts.pick(rng, [LIGHT] * 5 + [UNHINTED] * 3 + [FULL] * 2)
            kind.phases = 4 if rng.random() < 0.8 else 1
        return kind


def printed_pieces(data: Path, rng: Generator) -> Iterator[Piece]:
    printer = Printer(data)
    while True:
        scanned = rng.random() < 0.17
        cap = rng.uniform(9, 22) if scanned else rng.uniform(6.6, 10.5) if rng.random() < 0.7 else rng.uniform(9, 18)
        kind = printer.type(rng, cap)
        inks = [kind.set(texts.line(rng, 36), rng.uniform(12, 23) * cap) for _ in range(3)]
        if rng.random() < 0.3:  # code, or a stressed word, within a line
            other = printer.type(rng, cap * rng.uniform(0.88, 1.05))
            parts = [one.set(texts.line(rng, 8), 9 * cap) for one in (kind, other, kind)]
            inks[0] = side_by_side(parts[rng.integers(2) :], round(kind.size * rng.uniform(0.3, 0.55)), inks[0].cap)
        inks += [kind.set(texts.token(rng), 12 * cap)] * (rng.random() < 0.4)
        inks += [kind.set(texts.drawn(rng, "0123456789" * 9 + kind.font.characters[1:95], 1)) for _ in range(2)]
        for index, ink in enumerate(inks):
            neighbours = [inks[index - 1], inks[index - 2]] if rng.random() < 0.4 and len(ink.text) > 1 else []
            cover, band = laid_out(
                rng, shaved(rng, ink) if ink.text.isdigit() and rng.random() < 0.25 else ink, neighbours
            )
            grey = scan(rng, cover, ink.cap) if scanned else screen(rng, cover, len(ink.text) == 1)
            upright = rng.random() > 0.03
            band = misjudged(rng, band, 2.0 if len(ink.text) < 3 else 1.0)
            yield Piece(cut(grey, band if upright else band.flipped(), ROWS, CAP), ink.text, upright)


def side_by_side(inks: list[Ink], space: int, cap: float) -> Ink:
    """As one line, on one baseline."""
    above = [round(ink.middle + ink.cap / 2) for ink in inks]
    below = max(len(ink.cover) - rows for ink, rows in zip(inks, above, strict=True))
    covers = [
        np.pad(ink.cover, ((max(above) - rows, below - len(ink.cover) + rows), (space, 0)))
        for ink, rows in zip(inks, above, strict=True)
    ]
    return Ink(np.hstack(covers)[:, space:], " ".join(ink.text for ink in inks), max(above) - cap / 2, cap)


def shaved(rng: Generator, ink: Ink) -> Ink:
    """A lone digit that was cropped so closely that it has lost its top or its foot."""
    if len(ink.text) > 1:
        return ink
    rows, cover = round(ink.cap * rng.uniform(0.08, 0.2)), ink.cover.copy()
    top = rng.random() < 0.6
    cover[slice(0, rows) if top else slice(len(cover) - rows, None)] = 0
    return replace(ink, cover=cover, middle=ink.middle + rng.random() * (rows if top else -rows) / 2)


def laid_out(rng: Generator, ink: Ink, neighbours: list[Ink]) -> tuple[Floats, Band]:
    """The line between those above and below it, perhaps underlined or ruled."""
    margin, width = round(1.6 * ink.cap), ink.cover.shape[1]
    cover = np.zeros((6 * margin, width + 2 * margin), np.uint8)
    pitch = ink.cap * rng.uniform(1.5, 2.1)
    for other, shift in zip([ink, *neighbours], (0, -pitch, pitch), strict=False):
        top = max(0, round(3 * margin + shift - other.middle))
        place = cover[top : top + len(other.cover), margin : margin + other.cover.shape[1]]
        np.maximum(place, other.cover[: len(place), : place.shape[1]], out=place)
    cover = cover[2 * margin : 4 * margin].astype(np.float32) / 255
    middle = round(3 * margin - ink.middle) + ink.middle - 2 * margin - 0.5
    if rng.random() < 0.04 and "_" not in ink.text:
        cover[round(middle + ink.cap * rng.uniform(0.62, 0.8)), margin:-margin] = rng.uniform(0.5, 1)
    if rng.random() < 0.06:
        cover[round(middle + ink.cap * rng.uniform(0.85, 1.1) * texts.pick(rng, [-1, 1]))] = rng.uniform(0.2, 1)
    if rng.random() < 0.03:
        cover[:, texts.pick(rng, [-1, 1]) * round(margin - ink.cap * rng.uniform(0.3, 0.7))] = rng.uniform(0.2, 1)
    if rng.random() < 0.15:  # another x-height and other ascenders: a font that nobody has drawn
        grid: Floats = np.indices(cover.shape, np.float32)
        rows, columns = grid
        wave = np.cos((rows - middle) / ink.cap * np.pi) * np.float32(ink.cap * rng.uniform(-0.07, 0.07))
        cover = cv2.remap(cover, columns, (rows + wave).astype(np.float32), cv2.INTER_CUBIC).clip(0, 1)
    return cover, Band(complex(margin - 0.5, middle), complex(margin + width - 0.5, middle), ink.cap)


def screen(rng: Generator, cover: Floats, alone: bool) -> Grey:
    if rng.random() < 0.3:  # sub-pixel drawing, seen in grey
        side = rng.uniform(0.04, 0.16)
        cover = cv2.filter2D(cover, -1, np.array([[side, 1 - 2 * side, side]]))
    cover = cover ** np.float32(np.exp(rng.normal(-0.1, 0.25)))
    ground, ink = rng.uniform(200, 255), rng.uniform(0, 130)
    if rng.random() < 0.35:
        ground, ink = 255 - ground, 255 - ink
    grey: Grey = (ground + (ink - ground) * cover).astype(np.uint8)
    if rng.random() < (0.5 if alone else 0.08):  # zoomed by a viewer
        small = cv2.resize(grey, None, fx=(zoom := rng.uniform(0.85, 1.4)), fy=zoom)
        grey = cv2.resize(small, grey.shape[::-1])
    return compressed(grey, int(rng.integers(55, 92))) if rng.random() < 0.12 else grey


def scan(rng: Generator, cover: Floats, cap: float) -> Grey:
    if rng.random() < 0.4 and cap > 13:  # ink that spreads or breaks, and a copier's threshold
        cover = cv2.GaussianBlur(cover, (0, 0), 0.55)
        cover = cover / max(0.1, cover.max()) + smooth_noise(rng, cover.shape, 1.5) * rng.uniform(0, 0.08)
        cover = ((cover - rng.uniform(0.22, 0.42)) * rng.uniform(2, 12) + 0.5).clip(0, 1)
    paper = rng.uniform(130, 245) + smooth_noise(rng, cover.shape, rng.uniform(20, 150)) * rng.uniform(0, 12)
    grey = paper * (1 - cover * rng.uniform(0.4, 0.95)) + smooth_noise(rng, cover.shape, 1.3) * rng.uniform(0, 5)
    return photograph(rng, grey.clip(0, 255).astype(np.uint8))


def misjudged(rng: Generator, band: Band, error: float) -> Band:
    """The band as the line finder might give it, with the margin that the reader adds."""
    shift, tilt, size = rng.normal(0, error, 3).clip(-2.5 * error, 2.5 * error)
    down = 1j * band.along * band.cap
    start, end = band.start + down * (0.045 * shift - 0.03 * tilt), band.end + down * (0.045 * shift + 0.03 * tilt)
    if band.length < band.cap:
        start, end = band.start + down * 0.045 * shift, band.end + down * 0.045 * shift
    return Band(start, end, band.cap * np.exp(0.055 * size)).widened(*rng.uniform(0.25, 0.95, 2))
