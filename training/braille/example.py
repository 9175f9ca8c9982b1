"""Whole generated pages with known text, for the README's example, the tests and the benchmarks."""

import cv2
import numpy as np

from reader.braille.cells import LEFT_RIGHT, rearranged
from reader.vision.arrays import Grey
from training.braille.embossing import PITCH, Grid, emboss
from training.braille.sheet import bits_of
from training.camera import photograph

MARGIN = 90  # pixels
TEXT = """\
  The lighthouse keeper lit his
lamp at 7, as he did every night.
Far out on the water a small boat
was turning for home.
  Anna stood on the pier and
counted the waves. Was that her
father at the oars? It was! She
ran to catch the rope, and
together they carried 24 fish up
the hill for supper."""

LETTERS = dict(zip("abcdefghijklmnopqrstuvwxyz ,.?!\n", "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵⠀⠂⠲⠦⠖\n", strict=True))


def uncontracted(text: str) -> str:
    """Plain English as cells: letters, capitals, whole numbers and four punctuation marks."""
    cells = ""
    for before, sign in zip(" " + text, text, strict=False):
        if sign.isdigit():
            cells += "⠼" * (not before.isdigit()) + LETTERS["jabcdefghi"[int(sign)]]
        else:
            cells += "⠠" * sign.isupper() + LETTERS[sign.lower()]
    return cells


def page(front: str, back: str = "", light: float = -1.9, seed: int = 7) -> Grey:
    """A photograph of a sheet with these cells on each side. `light` is in radians clockwise from the right."""
    rng = np.random.default_rng(seed)
    sides = front.splitlines(), back.splitlines()
    width, height = max(len(line) for side in sides for line in side), max(map(len, sides))
    raised = Grid(origin=(MARGIN, MARGIN)).place(bits_of(sides[0], width))
    mirrored = bits_of([rearranged(line, LEFT_RIGHT) for line in sides[1]], width)[:, ::-1]
    sunk = Grid(origin=(MARGIN + PITCH / 2, MARGIN + PITCH / 2)).place(mirrored)
    shape = round(2 * MARGIN + (height - 1) * Grid.line_step), round(2 * MARGIN + (width - 1) * Grid.cell_step)
    return photograph(rng, emboss(rng, shape, raised, sunk, np.array([np.cos(light), np.sin(light)])), harshness=0.3)


if __name__ == "__main__":
    cv2.imwrite("examples/braille.jpg", page(uncontracted(TEXT)), [cv2.IMWRITE_JPEG_QUALITY, 85])
