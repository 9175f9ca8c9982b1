"""The line reader's models."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from numpy.random import Generator

from reader.vision.alphabet import ALPHABET
from training.lines import finding, printed, scenery
from training.lines.ctc import OUTPUTS, Piece, line_losses, packed
from training.networks import LineNetwork, MapNetwork, Shape
from training.recipe import Recipe


def recogniser(
    name: str, pieces: Callable[[Path, Generator], Iterator[Piece]], rows: int, cap: float, steps: int
) -> Recipe:
    return Recipe(
        name,
        partial(LineNetwork, rows, OUTPUTS),
        lambda data, rng: packed(pieces(data, rng)),
        line_losses,
        {"alphabet": ALPHABET, "rows": rows, "cap": cap},
        batch=12,
        steps=steps,
    )


PRINT = recogniser("line-print", printed.printed_pieces, printed.ROWS, printed.CAP, steps=9_600)
SCENE = recogniser("line-scene", scenery.scene_pieces, scenery.ROWS, scenery.CAP, steps=7_900)
FINDER = Recipe(
    "line-finder",
    partial(MapNetwork, Shape(1, (16, 24, 48, 64), (1, 1, 3, 1), 4 * finding.MAPS)),
    finding.finder_samples,
    finding.finder_losses,
    {"smallest": finding.SMALLEST, "best": finding.BEST, "largest": finding.LARGEST},
    batch=20,
    steps=7_000,
)
