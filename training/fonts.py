"""The fonts that `training/fetch` unpacked, sorted by what they are good for."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import freetype
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import Type, Typeface, bitmap_of, height
from reader.vision.alphabet import ALPHABET
from reader.vision.arrays import Floats

FOLDER, CATALOGUE = Path("runs/fonts"), Path("runs/fonts.json")
# Fonts made for TeX or for other scripts keep other glyphs in the places of these signs.
SUSPECT = '<>\\{}|"_@#$£€¥'
PROBES = ascii_uppercase + ascii_lowercase + digits + SUSPECT
MODELS = ("DejaVuSans.ttf", "LiberationSerif-Regular.ttf", "LiberationSerif-Italic.ttf", "Andika-Regular.ttf")
LEGIBLE = 0.6  # share of glyphs that resemble their own character; picture fonts and other scripts have under 0.3
PLAIN = 0.85  # that share, in ordinary type; a font with less is a script, or made for ornament
KIN = ("karmilla", "oldstandard", "anonymous")  # other names of the families that are kept for measuring
EVERYDAY = re.compile(
    r"(Liberation|DejaVu|Nimbus|Fira|Source|IBM Plex|PT|CMU) (Sans|Serif|Mono|Roman|Code)( Mono| Pro| PS)?|Noto S\w+"
    r"|Roboto|Open Sans|Inter|Carlito|Caladea|Cantarell|Lato|Montserrat|Latin Modern \w+|TeX Gyre \w+|Hack|Inconsolata"
)


@dataclass(frozen=True)
class Font(Typeface):
    family: str
    plainness: float  # from 0 to 1: how like ordinary type its glyphs are
    regular: bool  # neither slanted, bold nor thin
    slanted: bool

    @property
    def plain(self) -> bool:
        return self.plainness > PLAIN

    @property
    def cased(self) -> bool:
        """Whether it has small letters of its own."""
        return "a" in self.characters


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
    return Font(str(path), characters, height(face, "H"), family, float(min(shares)), regular, slanted)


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
