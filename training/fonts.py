"""The fonts that `training/fetch` unpacked, sorted by what they are good for."""

import json
import re
from collections import Counter
from collections.abc import Callable
from ctypes import string_at
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import freetype
import numpy as np
from numpy.random import Generator

from reader.vision.alphabet import ALPHABET
from reader.vision.arrays import Floats

FOLDER, CATALOGUE = Path("runs/fonts"), Path("runs/fonts.json")
# Fonts made for TeX or for other scripts keep other glyphs in the places of these signs.
SUSPECT = '<>\\{}|"_@#$£€¥'
PROBES = ascii_uppercase + ascii_lowercase + digits + SUSPECT
MODELS = ("DejaVuSans.ttf", "LiberationSerif-Regular.ttf", "LiberationSerif-Italic.ttf", "Andika-Regular.ttf")
LEGIBLE = 0.6  # share of glyphs that resemble their own character; picture fonts and other scripts have under 0.3
KIN = ("karmilla", "oldstandard", "anonymous")  # other names of the families that are kept for measuring
EVERYDAY = re.compile(
    r"(Liberation|DejaVu|Nimbus|Fira|Source|IBM Plex|PT|CMU) (Sans|Serif|Mono|Roman|Code)( Mono| Pro| PS)?|Noto S\w+"
    r"|Roboto|Open Sans|Inter|Carlito|Caladea|Cantarell|Lato|Montserrat|Latin Modern \w+|TeX Gyre \w+|Hack|Inconsolata"
)


@dataclass(frozen=True)
class Font:
    path: str
    family: str
    characters: str  # those of the alphabet that it draws as themselves
    cap: float  # the height of H, in ems
    plainness: float  # from 0 to 1: how like ordinary type its glyphs are
    regular: bool  # neither slanted, bold nor thin
    slanted: bool


class Fonts:
    """A choice of fonts in which a family of many files counts for little more than a family of one."""

    def __init__(self, fonts: list[Font], favour: Callable[[Font], float] = lambda font: 1 + 2 * font.regular) -> None:
        self.fonts = fonts
        clans = [re.split(r"(?<=...)[^a-z]", font.family)[0].lower() for font in fonts]
        sizes = Counter(clans)
        weights = [favour(font) / sizes[clan] ** 0.7 for font, clan in zip(fonts, clans, strict=True)]
        self._bounds = np.cumsum(weights) / sum(weights)

    def pick(self, rng: Generator) -> Font:
        return self.fonts[min(int(np.searchsorted(self._bounds, rng.random())), len(self.fonts) - 1)]


def usable(data: Path, unseen: bool = False) -> list[Font]:
    """The fonts to train on, or else those that are kept for measuring."""
    names = (*(data / "font/never-train.txt").read_text().lower().replace(" ", "").split(), *KIN)

    def kept(font: Font) -> bool:
        return any(name.lower().replace(" ", "").startswith(names) for name in (font.family, Path(font.path).name))

    return [font for font in catalogue() if kept(font) == unseen]


@cache
def catalogue() -> list[Font]:
    if not CATALOGUE.exists():
        CATALOGUE.write_text(json.dumps([asdict(font) for font in survey()]))
    return [Font(**fields) for fields in json.loads(CATALOGUE.read_text())]


def survey() -> list[Font]:
    paths = sorted(path for path in FOLDER.rglob("*.[ot]tf") if path.is_file())
    models = np.stack([thumbnails(freetype.Face(str(next(FOLDER.rglob(name))))) for name in MODELS])
    distinct: dict[bytes, Font] = {}
    for path in paths:
        try:
            face = freetype.Face(str(path))
            if all(map(face.get_char_index, digits + ascii_uppercase + " ")) and not height(face, " "):
                shapes = thumbnails(face)
                distinct.setdefault(shapes.tobytes(), described(path, face, (shapes @ models.mT).max(0)))
        except freetype.FT_Exception:  # a bitmap font, or a damaged one
            continue
    return [font for font in distinct.values() if font.plainness > LEGIBLE and 0.4 < font.cap < 1.1]


def described(path: Path, face: freetype.Face, likeness: Floats) -> Font:
    """`likeness` has a row for each of the font's glyphs, and a column for each character that it may be."""
    own = np.diag(likeness)
    recognised = own > likeness.max(1) - 0.07
    lower = own[26:52].mean() > np.diag(likeness[26:52]).mean() + 0.05 and recognised[26:52].mean() > LEGIBLE
    shares = [recognised[:26].mean(), recognised[52:62].mean(), *[recognised[26:52].mean()] * int(lower)]
    wrong = {c for c, fit in zip(SUSPECT, (likeness.max(1) - own)[62:], strict=True) if fit > 0.3}
    wrong |= {c for c in ALPHABET if not height(face, c) or (c.islower() and not lower)} - {" "}
    characters = "".join(c for c in ALPHABET if c not in wrong)
    style = f"{face.style_name} {path.stem}".lower()
    slanted = bool(face.style_flags & freetype.FT_STYLE_FLAG_ITALIC or re.search("ital|obli|slant", style))
    regular = not slanted and not re.search("bold|black|heavy|thin|light|hair|cond|narrow", style)
    family = (face.family_name or b"").decode("latin-1")
    return Font(str(path), family, characters, height(face, "H"), float(min(shares)), regular, slanted)


def height(face: freetype.Face, character: str) -> float:
    if not face.get_char_index(character):
        return 0
    face.load_char(character, freetype.FT_LOAD_NO_SCALE)
    return face.glyph.metrics.height / face.units_per_EM


def thumbnails(face: freetype.Face) -> Floats:
    """Each probe's glyph, fitted to a square and blurred, as a unit vector."""
    face.set_pixel_sizes(0, 24)
    rows = np.zeros((len(PROBES), 144), np.float32)
    for row, character in zip(rows, PROBES, strict=True):
        face.load_char(character, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP)
        glyph = bitmap_of(face)
        if glyph.size:
            room = max(0, int(0.55 * len(glyph) - glyph.shape[1])) // 2
            glyph = cv2.copyMakeBorder(glyph, 1, 1, room + 1, room + 1, cv2.BORDER_CONSTANT)
            row[:] = cv2.GaussianBlur(cv2.resize(glyph, (12, 12), interpolation=cv2.INTER_AREA), (0, 0), 0.8).ravel()
    rows -= rows.mean(1, keepdims=True)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


def bitmap_of(face: freetype.Face) -> Floats:
    """The glyph that was last drawn. Its `buffer` property would build a list, one byte at a time."""
    bitmap = face.glyph.bitmap._FT_Bitmap
    if not bitmap.rows or not bitmap.width:
        return np.zeros((0, 0), np.uint8)
    raw = np.frombuffer(string_at(bitmap.buffer, bitmap.rows * bitmap.pitch), np.uint8)
    return raw.reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
