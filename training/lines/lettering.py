"""Words on shop fronts, posters and packets: in any style, on a curve or a slope, and often out of focus."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats, Grey
from reader.vision.strips import Band, cut, filling
from training import texts
from training.clutter import smooth_noise
from training.fonts import Fonts, usable, varied
from training.lines.ctc import Piece
from training.lines.panels import Layer, Panel, Written
from training.lines.scenery import CAP, ROWS, Studio, degraded, nothing, seen, studio_pieces
from training.lines.signs import CAP as DRAWN
from training.lines.signs import painted, wording
from training.pool import pooled
from training.surfaces import Surfaces, grain, lit, subdued


def sign_pieces(data: Path, rng: Generator) -> Iterator[Piece]:
    studio = Studio(data)
    fonts = Fonts(usable(data), lambda font: font.plainness**2 * (1 if font.regular or font.slanted else 2.5))
    others = studio_pieces(studio, rng)
    words = pooled(rng, lambda: lettering(rng, fonts, studio.surfaces), uses=2, size=1500)
    while True:
        chance = rng.random()
        if chance < 0.015:
            yield nothing(rng, studio.surfaces)
        elif chance < 0.575:
            yield next(others)
        elif chance < 0.7:
            panel, _ = next(words)
            yield seen(rng, panel.grey, panel.lines[0], real=False)
        else:
            yield snipped(rng, *next(words))


def lettering(rng: Generator, fonts: Fonts, surfaces: Surfaces) -> tuple[Panel, Band]:
    """A word or two, and the band that just holds their ink."""
    font = fonts.pick(rng)
    kind = varied(rng, font, DRAWN / font.cap, 0.6)
    kind.weight += rng.uniform(0, 0.08) * (rng.random() < 0.35)
    kind.tracking += rng.choice([0, -0.04, rng.uniform(0, 0.3), rng.uniform(0.2, 0.8)], p=[0.6, 0.2, 0.14, 0.06])
    kind.word_space += 2 * max(0, kind.tracking)
    text = wording(rng, rng.random() < 0.06)
    if rng.random() < 0.08:
        text = texts.pick(rng, ["{}'s", "{}.", "{}.", "{},", "{}!", '"{}', '{}"', "{}:", "www.{}.com"]).format(text)
    ink = kind.set(text, 10 * DRAWN)
    layer = Layer(4 * DRAWN, ink.cover.shape[1] + 2 * DRAWN)
    band = layer.write(ink, DRAWN, 2 * DRAWN)
    if band is None:
        return lettering(rng, fonts, surfaces)
    for side in (-1, 1):
        if rng.random() < 0.2:
            other = varied(rng, font, kind.size * rng.uniform(0.4, 1), 0.3).set(wording(rng, False), band.length)
            layer.write(other, rng.uniform(0, DRAWN), 2 * DRAWN + side * rng.uniform(0.6, 0.8) * (DRAWN + other.cap))
    shape = layer.cover.shape
    ground = surfaces.any(rng, shape) if rng.random() < 0.5 else rng.uniform(5, 250) + grain(rng, shape)
    ground = subdued(ground, rng.uniform(4, 30))
    cover = layer.cover
    if rng.random() < 0.08:  # worn, or made of lamps
        cover = cover * (smooth_noise(rng, shape, rng.uniform(1.5, 5)) + rng.uniform(0.8, 1.8)).clip(0, 1)
    rows = np.flatnonzero(ink.cover.max(1) > 0.4 * ink.cover.max()) - ink.middle
    inked = band.moved(0.5j * (rows[0] + rows[-1]))
    extent = Band(inked.start, inked.end, max(0.5 * DRAWN, rows[-1] - rows[0] + 1))
    return Panel(lit(rng, painted(rng, cover, ground), DRAWN), [Written(band, ink.text)]), extent


def snipped(rng: Generator, panel: Panel, extent: Band) -> Piece:
    """The word bent, tilted and cropped close, and then taken for one level line."""
    reach = min(1.0, 4 * extent.cap / extent.length)
    turn = rng.normal(0, 0.7 * reach) * (rng.random() < 0.25) / extent.length + 1e-6  # radians for each pixel
    tilt = rng.normal(0, rng.choice([0.015, 0.08]) * reach)
    zoom = np.exp(rng.uniform(np.log(7.5), np.log(36))) / DRAWN
    stretch, slant = np.exp(rng.normal(-0.1, 0.25)), rng.normal(0, rng.choice([0.02, 0.14]))

    def shown(points: Floats) -> Floats:
        flat = (points.real + slant * points.imag) * stretch + 1j * points.imag
        return ((np.exp(1j * turn * flat.real) * (1 / turn - flat.imag) - 1 / turn) / 1j) * np.exp(1j * tilt)

    outline = shown(np.linspace(-0.5, 0.5, 9)[:, None] * extent.length + np.array([-0.5j, 0.5j]) * extent.cap)
    margins = rng.uniform(-0.03, rng.choice([0.12, 0.35]), 4) * extent.cap
    xs = np.arange(outline.real.min() - margins[0], outline.real.max() + margins[1], dtype=np.float32)
    ys = np.arange(outline.imag.min() - margins[2], outline.imag.max() + margins[3], dtype=np.float32)
    spokes = (xs + 1j * ys[:, None]).astype(complex) * np.exp(-1j * tilt) * 1j + 1 / turn
    down = 1 / turn - np.sign(turn) * abs(spokes)
    across = np.angle(spokes * np.sign(turn)) / turn / stretch - slant * down
    x, y = (across + extent.middle.real).astype(np.float32), (down + extent.middle.imag).astype(np.float32)
    grey: Grey = cv2.remap(panel.grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    size = max(4, round(grey.shape[1] * zoom)), max(6, round(len(grey) * zoom))
    grey = degraded(rng, cv2.resize(grey, size, interpolation=cv2.INTER_AREA), DRAWN * zoom * 1.4, 1.2)
    band, upright = filling(size).widened(0.3, 0.3), rng.random() > 0.04
    wider = rng.uniform(1, 1.25)
    return Piece(cut(grey, band if upright else band.flipped(), ROWS, CAP, wider), panel.lines[0].text, upright)
