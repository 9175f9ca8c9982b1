"""Drawing a line of text as browsers and PDF viewers do: shaped by HarfBuzz, drawn by FreeType."""

from ctypes import c_long, string_at
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import freetype
import numpy as np
import uharfbuzz

from reader.vision.arrays import Grey

UNHINTED = freetype.FT_LOAD_NO_HINTING
LIGHT = freetype.FT_LOAD_TARGET_LIGHT | freetype.FT_LOAD_FORCE_AUTOHINT  # fitted to rows of pixels only
FULL = freetype.FT_LOAD_DEFAULT  # by the font's own program
ORIGIN = freetype.Vector(0, 0)


@dataclass(frozen=True)
class Typeface:
    path: str
    characters: str  # those of the alphabet that it has
    cap: float  # the height of H, in ems


@dataclass(frozen=True)
class Ink:
    """One line, as coverage from 0 to 255, cut close at both ends."""

    cover: Grey
    text: str
    middle: float  # how far down the middle of a capital lies, in pixels from the top edge
    cap: float  # the height of a capital, in pixels


@dataclass(frozen=True)
class Setting:
    """One line before it is shrunk to whole pixels. Lengths along it are in phases."""

    cover: Grey
    text: str
    left: int  # of the cover, from where the pen began
    baseline: int  # a row of the cover
    advance: float


@lru_cache(4000)
def opened(path: str) -> tuple[freetype.Face, uharfbuzz.Font]:
    return freetype.Face(path), uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))


@dataclass
class Type:
    """A font at one size and in one manner."""

    font: Typeface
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
        line = self.compose(text, most_width)
        cover = cv2.resize(
            line.cover, (line.cover.shape[1] // self.phases, len(line.cover)), interpolation=cv2.INTER_AREA
        )
        cap = (self.font.cap + self.weight / 2) * self.size
        return Ink(cover, line.text, line.baseline - cap / 2, cap)

    def compose(self, text: str, most_width: float = np.inf) -> Setting:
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
            advance = (position.x_advance / face.units_per_EM + extra) * unit
            pen += round(advance) if self.phases == 1 else advance
        cover, left, top = composed(placed, self.phases)
        return Setting(cover, text, left, -top, pen)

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


def composed(placed: list[tuple[Grey, int, int]], phases: int) -> tuple[Grey, int, int]:
    """Glyphs at their places as one picture that is whole pixels wide, and the place of its corner."""
    if not placed:
        return np.zeros((1, phases), np.uint8), 0, 0
    left, top = min(x for _, x, _ in placed) // phases * phases, min(y for _, _, y in placed)
    width = -(-(max(x + bitmap.shape[1] for bitmap, x, _ in placed) - left) // phases)
    cover = np.zeros((max(y + len(bitmap) for bitmap, _, y in placed) - top, width * phases), np.uint8)
    for bitmap, x, y in placed:
        place = cover[y - top : y - top + len(bitmap), x - left : x - left + bitmap.shape[1]]
        np.maximum(place, bitmap, out=place)
    return cover, left, top


def height(face: freetype.Face, character: str) -> float:
    if not face.get_char_index(character):
        return 0
    face.load_char(character, freetype.FT_LOAD_NO_SCALE)
    return face.glyph.metrics.height / face.units_per_EM


def bitmap_of(face: freetype.Face) -> Grey:
    """The glyph that was last drawn. Its `buffer` property would build a list, one byte at a time."""
    bitmap = face.glyph.bitmap._FT_Bitmap
    if not bitmap.rows or not bitmap.width:
        return np.zeros((0, 0), np.uint8)
    raw = np.frombuffer(string_at(bitmap.buffer, bitmap.rows * bitmap.pitch), np.uint8)
    return raw.reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
