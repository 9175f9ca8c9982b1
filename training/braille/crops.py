"""An endless, seeded supply of small views of real and generated sheets."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from reader.braille.cells import LEFT_RIGHT, ROWS, TOP_BOTTOM
from reader.vision.arrays import Floats
from reader.vision.warps import rotation
from training.braille.bending import bent
from training.braille.drawing import random_drawing
from training.braille.embossing import PITCH, random_sheet
from training.braille.photos import load_sheet
from training.braille.sheet import Cells, Sheet
from training.braille.signs import random_sign
from training.camera import photograph
from training.fonts import Fonts, usable
from training.sets import train_labels
from training.surfaces import Surfaces

SHARES = {
    "generated pages": 0.24,
    "generated signs": 0.22,
    "generated drawings": 0.04,
    "books": 0.225,
    "slates": 0.09,
    "scans": 0.09,
    "side-lit": 0.04,
    "no braille": 0.055,
}
BENT = 0.2  # the share of generated sheets that lie on a curve
POOL = 200  # generated sheets of each sort kept at a time
RENEWAL = 0.08  # chance that a generated sheet is replaced when it is drawn: rendering costs more than a view


class Sheets:
    """Draws sheets from each source in its share."""

    def __init__(self, data: Path, rng: Generator) -> None:
        def load(name: str, word: str = "") -> list[Sheet]:
            labels = [label for label in train_labels(data / name) if word in label["file"]]
            return [load_sheet(data / name, label) for label in labels]

        fonts = Fonts([font for font in usable(data) if font.plain])
        self.rng = rng
        self.generators: dict[str, Callable[[Generator], Sheet]] = {
            "generated pages": random_sheet,
            "generated signs": partial(random_sign, fonts=fonts, surfaces=Surfaces.for_training(data)),
            "generated drawings": random_drawing,
        }
        self.sources = {
            **{name: [self.generate(name) for _ in range(POOL)] for name in self.generators},
            "books": load("braille/angelina", "books"),
            "slates": load("braille/angelina", "handwritten"),
            "scans": load("braille/dsbi"),
            # Its ruled lines of dots are not boxed.
            "side-lit": [replace(sheet, partial=True) for sheet in load("braille/english-book") if len(sheet.front)],
            "no braille": load("braille/angelina", "not_braille") + load("digits/backgrounds"),
        }

    def generate(self, source: str) -> Sheet:
        sheet = self.generators[source](self.rng)
        return bent(self.rng, sheet) if len(sheet.front) and self.rng.random() < BENT else sheet

    def draw(self) -> tuple[Sheet, bool]:
        """A sheet, and whether it is generated."""
        source = self.rng.choice(list(SHARES), p=list(SHARES.values()))
        sheets = self.sources[source]
        index = self.rng.integers(len(sheets))
        if source in self.generators and self.rng.random() < RENEWAL:
            sheets[index] = self.generate(source)
        return sheets[index], source in self.generators


@dataclass(frozen=True)
class Framing:
    """The range of views that a network must cope with."""

    size: tuple[int, int]  # width and height
    pitches: tuple[float, float]  # the least and the greatest dot pitch, in pixels
    turn: float  # radians either way


def random_view(rng: Generator, sheet: Sheet, generated: bool, framing: Framing) -> Sheet:
    """Part of the sheet, scaled, mirrored, sheared, turned and photographed."""
    cells = sheet.front if len(sheet.front) else sheet.back
    extent = np.array(sheet.grey.shape[::-1])
    centre, pitch = rng.uniform(0.05, 0.95, 2) * extent, PITCH
    if len(cells):
        chosen = rng.integers(len(cells))
        pitch = cells.sizes[chosen, 1] / ROWS
        if generated:
            centre = (cells.centres[chosen] + rng.normal(0, 3 * pitch, 2)).clip(0.2 * extent, 0.8 * extent)
        elif sheet.partial or rng.random() < 0.75:
            centre = cells.centres[chosen] + rng.normal(0, 2.5 * pitch, 2)
    scale = np.exp(np.log(framing.pitches) @ rng.dirichlet((1.5, 1.5))) / pitch
    mirror = rng.choice([-1, 1], 2)
    turn = framing.turn * rng.uniform(-1, 1) * (1 if framing.turn > 1 else rng.random())
    slant = np.array([[np.exp(rng.normal(-0.02, 0.08)), rng.normal(0, 0.06)], [0, 1]])
    linear = scale * rotation(turn)[:2, :2] @ slant * mirror
    matrix = np.column_stack([linear, np.array(framing.size) / 2 - linear @ centre])

    fine = 2 if scale < 0.7 else 1  # warping alone would alias
    enlarged = matrix * fine + [0, 0, (fine - 1) / 2]
    size = framing.size[0] * fine, framing.size[1] * fine
    paper = int(sheet.grey[::16, ::16].mean())
    grey = cv2.warpAffine(
        sheet.grey, enlarged, size, borderValue=paper if rng.random() < 0.7 else int(rng.integers(255))
    )
    grey = cv2.resize(grey, framing.size, interpolation=cv2.INTER_AREA)
    light = np.linalg.inv(linear).T @ sheet.light
    return replace(
        sheet,
        grey=photograph(rng, grey, (0.8 if generated else 0.4) * min(1.0, float(scale * pitch) / 8) ** 2),
        front=moved(sheet.front, matrix, mirror),
        back=moved(sheet.back, matrix, mirror),
        light=light / (np.linalg.norm(light) + 1e-9),
    )


def moved(cells: Cells, matrix: Floats, mirror: Floats) -> Cells:
    linear = matrix[:, :2]
    along = np.stack([np.cos(cells.angles), np.sin(cells.angles)], 1) @ linear.T * mirror[0]
    stretch = np.linalg.norm(along, axis=1)
    dots = cells.dots[:, LEFT_RIGHT] if mirror[0] < 0 else cells.dots
    return Cells(
        cells.centres @ linear.T + matrix[:, 2],
        cells.sizes * np.stack([stretch, abs(np.linalg.det(linear)) / stretch], 1),
        np.arctan2(along[:, 1], along[:, 0]),
        dots[:, TOP_BOTTOM] if mirror[1] < 0 else dots,
    )
