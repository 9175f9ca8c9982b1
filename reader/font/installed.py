"""From what the user gave as `--font` to a font file."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import freetype

from reader.errors import InputError, MissingError, UsageError
from reader.font.typesetting import Typeface, height, opened
from reader.sentences import listed
from reader.vision.alphabet import ALPHABET

ENDINGS = (".ttf", ".otf", ".ttc")
FOLDERS = (
    "~/.fonts",
    "~/.local/share/fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "%LOCALAPPDATA%/Microsoft/Windows/Fonts",
    "%WINDIR%/Fonts",
)
UPRIGHT = ("regular", "book", "roman", "normal", "medium")  # the style that a family's name alone means


def font_named(given: str) -> Typeface:
    """A file, or else an installed font such as "DejaVu Sans" or "DejaVu Sans Bold"."""
    if os.path.isfile(given):  # noqa: PTH113 - never raises
        return typeface(given)
    if os.path.isdir(given) or not squeezed(given):  # noqa: PTH112
        raise UsageError("Wrong --font: give the name of a font, or one font file.")
    names: dict[str, tuple[int, str, str]] = {}
    for path, family, style in installed():
        rank = UPRIGHT.index(style.lower()) if style.lower() in UPRIGHT else len(UPRIGHT)
        for name in (family, f"{family} {style}", path.stem, path.name):
            names[squeezed(name)] = min(names.get(squeezed(name), (99, "", "")), (rank, str(path), family))
    if squeezed(given) in names:
        return typeface(names[squeezed(given)][1])
    if given.lower().endswith((*ENDINGS, ".woff", ".woff2")) or os.sep in given:
        raise InputError(f"{given} was not found.")
    nearest = list(dict.fromkeys(names[name][2] for name in get_close_matches(squeezed(given), names, 30, 0)))[:3]
    advice = f"The nearest names are {listed(nearest)}" if nearest else "Give a font file"
    raise MissingError(f"No font named {given} is installed. {advice}.")


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def installed() -> Iterator[tuple[Path, str, str]]:
    """Each font's file, family and style."""
    for folder in FOLDERS:
        for path in Path(os.path.expandvars(folder)).expanduser().rglob("*"):
            if path.suffix.lower() in ENDINGS:
                try:
                    face = freetype.Face(str(path))
                except freetype.FT_Exception:  # damaged, or not ours to read
                    continue
                yield path, (face.family_name or b"").decode("latin-1"), (face.style_name or b"").decode("latin-1")


def typeface(path: str) -> Typeface:
    try:
        face, shaper = opened(path)
        drawn = "".join(c for c in ALPHABET if c == " " or height(face, c)) if face.is_scalable else ""
    except freetype.FT_Exception as error:
        raise InputError(f"{path} is not a font, or it is damaged.") from error
    if not shaper.face.glyph_count or not any(map(str.isalnum, drawn)):
        raise InputError(f"{path} is no TrueType or OpenType font with Latin letters or digits.")
    return Typeface(path, drawn, height(face, "H") or height(face, "1") or 0.7)
