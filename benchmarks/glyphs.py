"""`python -m benchmarks.glyphs DATA`: the ten digits at 14 by 14 pixels, in one font of each trained text family.

It needs the fonts that `training/fetch` unpacks.
"""

import io
import sys
from pathlib import Path
from string import digits

from PIL import Image, ImageDraw, ImageFont

import reader
from training.fonts import usable

SIDE = 14  # pixels
PLAIN = 0.9  # a family that is less plain is made for headings or ornament


def glyph(path: str, digit: str) -> bytes:
    """White on black and centred, drawn at twice the size and shrunk."""
    picture, font = Image.new("L", (2 * SIDE, 2 * SIDE)), ImageFont.truetype(path, 2 * SIDE - 2)
    left, top, right, bottom = font.getbbox(digit)
    ImageDraw.Draw(picture).text((SIDE - (left + right) / 2, SIDE - (top + bottom) / 2), digit, 255, font)
    file = io.BytesIO()
    picture.reduce(2).save(file, "PNG")
    return file.getvalue()


def main(data: Path) -> None:
    paths = {font.family: font.path for font in usable(data) if font.regular and font.plainness > PLAIN}
    wrong = [
        f"{digit} in {family}"
        for family, path in paths.items()
        for digit in digits
        if reader.read(glyph(path, digit), "font", only="digits").text != digit
    ]
    print(f"{len(paths)} families: {1 - len(wrong) / (10 * len(paths)):.4f} right. Wrong: {', '.join(wrong) or 'none'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
