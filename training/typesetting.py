"""Drawing a line of text as browsers and PDF viewers do: shaped by HarfBuzz, drawn by FreeType."""

from ctypes import c_long
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import freetype
import numpy as np
import uharfbuzz
from numpy.random import Generator

from reader.vision.arrays import Grey
from training.fonts import Font, bitmap_of

UNHINTED = freetype.FT_LOAD_NO_HINTING
LIGHT = freetype.FT_LOAD_TARGET_LIGHT | freetype.FT_LOAD_FORCE_AUTOHINT  # fitted to rows of pixels only
FULL = freetype.FT_LOAD_DEFAULT  # by the font's own program
ORIGIN = freetype.Vector(0, 0)


@dataclass(frozen=True)
class Ink:
    """One line, as coverage from 0 to 255, cut close at both ends."""

    cover: Grey
    text: str
    middle: float  # how far down the middle of a capital lies, in pixels from the top edge
    cap: float  # the height of a capital, in pixels


@lru_cache(4000)
def opened(path: str) -> tuple[freetype.Face, uharfbuzz.Font]:
    return freetype.Face(path), uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))


@dataclass
class Type:
    """A font at one size and in one manner."""

    font: Font
    size: float  # pixels to the em
    hinting: int = UNHINTED
    phases: int = 1  # places within a pixel at which a glyph may start
    stretch: float = 1.0
    slant: float = 0.0
    weight: float = 0.0  # ems added to each stroke
    tracking: float = 0.0  # ems added to each advance
    word_space: float = 0.0  # ems added to each space
    features: dict[str, bool] = field(default_factory=dict)
    glyphs: dict[int, tuple[Grey, int, int]] = field(default_factory=dict)

    def set(self, text: str, most_width: float = np.inf) -> Ink:
        """As many of the characters as fit, less those that the font lacks."""
        text = " ".join("".join(c for c in text if c in self.font.characters).split()) or "0"
        face, shaper = opened(self.font.path)
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.guess_segment_properties()
        uharfbuzz.shape(shaper, buffer, {"calt": False, **self.features})
        unit = self.size * self.stretch * self.phases
        face.set_char_size(0, round(self.size * 64), 72, 72)
        shear = round(self.slant * self.phases * 65536)
        face.set_transform(freetype.Matrix(round(self.stretch * self.phases * 65536), shear, 0, 65536), ORIGIN)
        pen, placed = 0.0, []
        for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if pen > most_width * self.phases and glyph.cluster:
                text = text[: glyph.cluster].rstrip()
                break
            bitmap, left, top = self.glyphs.get(glyph.codepoint) or self._drawn(face, glyph.codepoint)
            if bitmap.size:
                placed.append((bitmap, round(pen + position.x_offset / face.units_per_EM * unit) + left, -top))
            extra = self.tracking + self.weight / 2 + self.word_space * (text[glyph.cluster] == " ")
            pen += (position.x_advance / face.units_per_EM + extra) * unit
        cover, baseline = composed(placed, self.phases)
        cap = (self.font.cap + self.weight / 2) * self.size
        return Ink(cover, text, baseline - cap / 2, cap)

    def _drawn(self, face: freetype.Face, index: int) -> tuple[Grey, int, int]:
        face.load_glyph(index, self.hinting | freetype.FT_LOAD_NO_BITMAP)
        if self.weight:
            strength = self.weight * self.size * 64
            outline = freetype.byref(face.glyph.outline._FT_Outline)
            freetype.raw._lib.FT_Outline_EmboldenXY(
                outline, c_long(round(strength * self.phases)), c_long(round(strength / 2))
            )
        face.glyph.render(freetype.FT_RENDER_MODE_NORMAL)
        self.glyphs[index] = bitmap_of(face), face.glyph.bitmap_left, face.glyph.bitmap_top
        return self.glyphs[index]


def composed(placed: list[tuple[Grey, int, int]], phases: int) -> tuple[Grey, int]:
    """Glyphs at their places as one picture, and the row of its baseline."""
    if not placed:
        return np.zeros((1, 1), np.uint8), 0
    left, top = min(x for _, x, _ in placed) // phases * phases, min(y for _, _, y in placed)
    width = -(-(max(x + bitmap.shape[1] for bitmap, x, _ in placed) - left) // phases)
    cover = np.zeros((max(y + len(bitmap) for bitmap, _, y in placed) - top, width * phases), np.uint8)
    for bitmap, x, y in placed:
        place = cover[y - top : y - top + len(bitmap), x - left : x - left + bitmap.shape[1]]
        np.maximum(place, bitmap, out=place)
    return cv2.resize(cover, (width, len(cover)), interpolation=cv2.INTER_AREA), -top


def varied(rng: Generator, font: Font, size: float, freedom: float) -> Type:
    """The font, or with a chance of `freedom` in each respect a near relation of it that nobody has drawn."""

    def maybe(low: float, high: float, usual: float = 0.0, chance: float = 1.0) -> float:
        return rng.uniform(low, high) if rng.random() < freedom * chance else usual

    # Old-style, lining, proportional and tabular figures, a slashed zero, and the font's other letter shapes.
    chances = {"onum": 0.35, "lnum": 0.1, "pnum": 0.3, "tnum": 0.1, "zero": 0.15, "salt": 0.1}
    features = {name: True for name, chance in chances.items() if rng.random() < freedom * chance}
    return Type(
        font,
        size,
        stretch=maybe(0.85, 1.2, 1.0),
        slant=maybe(-0.03, 0.22, chance=0.15 * (not font.slanted)),
        weight=maybe(-0.012 * font.regular, 0.04, chance=0.5),
        tracking=maybe(-0.025, 0.06),
        word_space=maybe(-0.04, 0.25, chance=0.6),
        features=features | {"liga": rng.random() < 0.7, "kern": rng.random() < 0.85},
    )
