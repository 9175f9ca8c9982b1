"""A copy of the picture with the reading drawn on it, for a sighted helper."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageDraw

from reader.braille.cells import CELLS, DOT_PLACES
from reader.errors import OutputError, UsageError, cause
from reader.reading import Reading
from reader.sources.picture import Picture

VIDEO_ENDING = ".mp4"
ENDINGS = (".jpg", ".jpeg", ".png", ".webp", VIDEO_ENDING)
MARKS = str.maketrans("\u0300\u0301\u0302\u0303\u0308\u030a\u0327", "`'^~\"*,")
LONGEST_SIDE = 2400  # pixels
DOUBTFUL = 0.8  # confidence; such a symbol gets a thick red box instead of a thin green one


class Annotator:
    """Writes to the named file, or into the named folder. Never replaces a file."""

    def __init__(self, path: Path, several: bool) -> None:
        self.path = path
        self.folder = path.suffix.lower() not in ENDINGS
        self.takes_video = self.folder or path.suffix.lower() == VIDEO_ENDING
        if self.folder and path.suffix and not os.path.isdir(path):  # noqa: PTH112 - never raises
            raise UsageError(f"--annotate takes a folder, or a file name that ends in {', '.join(ENDINGS)}.")
        if not self.folder and several:
            raise UsageError("--annotate takes a folder when there are several pictures.")
        if not self.folder and os.path.lexists(path):
            raise UsageError(f"{path} already exists: give --annotate another name.")

    def write(self, picture: Picture, reading: Reading) -> None:
        if self.takes_video and not self.folder:
            raise OutputError(f"{self.path} is not written: give --annotate a name that ends in .jpg for a picture.")
        drawing = annotated(picture, reading)
        with self.new_file(picture.source, f"-page{picture.page}" if picture.pages > 1 else "", ".jpg") as file:
            drawing.save(file, quality=90)

    @contextmanager
    def new_file(self, source: str, page: str, ending: str) -> Iterator[BinaryIO]:
        stem = "input" if source == "-" else Path(source).stem
        first = self.path / f"{stem}{page}-read{ending}" if self.folder else self.path.with_stem(self.path.stem + page)
        names = chain([first], (first.with_stem(f"{first.stem}-{number}") for number in count(2)))
        target = next(name for name in names if not os.path.lexists(name))
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                yield file
        except OSError as error:
            raise OutputError(f"{target} cannot be written: {cause(error)}.") from error


def annotated(picture: Picture, reading: Reading) -> Image.Image:
    image = picture.rgb(LONGEST_SIDE / max(picture.size))
    shrink = min(1, LONGEST_SIDE / max(image.size))
    image = image.resize((max(1, round(image.width * shrink)), max(1, round(image.height * shrink))), reducing_gap=2)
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
