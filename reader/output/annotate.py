"""A copy of the picture with the reading drawn on it, for a sighted helper."""

import os
import unicodedata
from itertools import chain, count
from pathlib import Path

from PIL import Image, ImageDraw

from reader.braille.cells import CELLS, DOT_PLACES
from reader.errors import OutputError, UsageError, cause
from reader.reading import Reading
from reader.sources.picture import Picture

ENDINGS = (".jpg", ".jpeg", ".png", ".webp")
MARKS = str.maketrans("\u0300\u0301\u0302\u0303\u0308\u030a\u0327", "`'^~\"*,")
LONGEST_SIDE = 2400  # pixels
DOUBTFUL = 0.8  # confidence; such a symbol gets a thick red box instead of a thin green one


class Annotator:
    """Writes to the named file, or into the named folder. Never replaces a file."""

    def __init__(self, path: Path, several: bool) -> None:
        self.path = path
        self.folder = path.suffix.lower() not in ENDINGS
        if self.folder and path.suffix and not os.path.isdir(path):  # noqa: PTH112 - never raises
            raise UsageError(f"--annotate takes a folder, or a file name that ends in {', '.join(ENDINGS)}.")
        if not self.folder and several:
            raise UsageError("--annotate takes a folder when there are several pictures.")
        if not self.folder and os.path.lexists(path):
            raise UsageError(f"{path} already exists: give --annotate another name.")

    def write(self, picture: Picture, reading: Reading) -> None:
        page = f"-page{picture.page}" if picture.pages > 1 else ""
        stem = "input" if picture.source == "-" else Path(picture.source).stem
        first = self.path / f"{stem}{page}-read.jpg" if self.folder else self.path.with_stem(self.path.stem + page)
        names = chain([first], (first.with_stem(f"{first.stem}-{number}") for number in count(2)))
        target = next(name for name in names if not os.path.lexists(name))
        drawing = annotated(picture, reading)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                drawing.save(file, quality=90)
        except OSError as error:
            raise OutputError(f"{target} cannot be written: {cause(error)}.") from error


def annotated(picture: Picture, reading: Reading) -> Image.Image:
    image = picture.render("RGB", min(1, LONGEST_SIDE / max(picture.size)))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    draw, scale = ImageDraw.Draw(image), image.width / picture.size[0]
    for line in reading.lines:
        for part in line.symbols if reading.kind in ("braille", "tiles") else [line]:
            left, top, right, bottom = (side * scale for side in part.box)
            doubtful = min(symbol.confidence for symbol in getattr(part, "symbols", [part])) < DOUBTFUL
            draw.rectangle(
                (left, top, right, bottom), outline="red" if doubtful else "green", width=3 if doubtful else 1
            )
            if reading.kind == "braille":
                draw_cell(draw, part.text, left, top, max(right - left, bottom - top) / 10)
            else:
                draw_text(draw, part.text, left, top, max(10, min(right - left, bottom - top) / 2.5))
    return image


def draw_cell(draw: ImageDraw.ImageDraw, cell: str, left: float, top: float, pitch: float) -> None:
    """The cell as it was read, small and upright, above a box's corner."""
    x, y = left + pitch, top - 1.5 * pitch
    draw.rectangle((left, top - 3 * pitch, left + 2 * pitch, top), fill="white")
    for dot, (column, row) in enumerate(DOT_PLACES):
        if CELLS.index(cell) >> dot & 1:
            draw.circle((x + column * pitch, y + row * pitch), 0.35 * pitch, fill="blue")


def draw_text(draw: ImageDraw.ImageDraw, text: str, left: float, top: float, size: float) -> None:
    """Pillow's own font has only ASCII, so an accent is drawn after its letter, as in A" for Ä."""
    plain = unicodedata.normalize("NFKD", text.expandtabs(2)).translate(MARKS)
    place = left, max(top, size)
    draw.rectangle(draw.textbbox(place, plain, anchor="ls", font_size=size), fill="white")
    draw.text(place, plain, "blue", anchor="ls", font_size=size)
