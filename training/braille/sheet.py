"""A picture with its braille cells, real or generated."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from reader.braille.cells import BLANK, CELLS, COLUMNS, DOT_PLACES, ROWS
from reader.vision.arrays import Flags, Floats, Grey, Ints


def bits_of(lines: Sequence[str], width: int) -> Ints:
    """A row of cell numbers for each line, filled up with spaces."""
    bits = [CELLS.index(cell) for line in lines for cell in line.ljust(width, BLANK)]
    return np.array(bits, int).reshape(len(lines), width)


def dots_of(bits: Ints) -> Ints:
    """A row of six for each cell, with 1 where the dot is raised."""
    return bits[:, None] >> np.arange(6) & 1


@dataclass(frozen=True)
class Cells:
    centres: Floats = field(default_factory=lambda: np.zeros((0, 2)))
    sizes: Floats = field(default_factory=lambda: np.zeros((0, 2)))  # width and height
    angles: Floats = field(default_factory=lambda: np.zeros(0))  # of the line, in radians, clockwise
    dots: Floats = field(default_factory=lambda: np.zeros((0, 6)))  # 1 where raised

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: Ints | Flags) -> "Cells":
        return Cells(*(values[chosen] for values in vars(self).values()))

    def dot_places(self) -> Floats:
        """Where the raised dots lie, in a sheet whose lines run nearly level."""
        places = self.centres[:, None] + np.array(DOT_PLACES) * self.sizes[:, None] / (COLUMNS, ROWS)
        return places[self.dots > 0]


@dataclass(frozen=True)
class Sheet:
    grey: Grey
    front: Cells = field(default_factory=Cells)
    back: Cells = field(default_factory=Cells)  # dents, with their dots as they lie in the picture
    light: Floats = field(default_factory=lambda: np.zeros(2))  # unit vector towards the lamp; zero if there is none
    hidden_back: bool = False  # may show dents that `back` does not list
    partial: bool = False  # may show raised cells that `front` does not list
