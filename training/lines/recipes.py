"""The line reader's models."""

from functools import partial

from training.lines import finding, lettering, printed, scenery
from training.lines.ctc import recogniser
from training.networks import MapNetwork, Shape
from training.recipe import Recipe

PRINT = recogniser("line-print", printed.printed_pieces, printed.ROWS, printed.CAP, steps=9_600)
SCENE = recogniser("line-scene", scenery.scene_pieces, scenery.ROWS, scenery.CAP, steps=7_900)
SIGN = recogniser("line-sign", lettering.sign_pieces, scenery.ROWS, scenery.CAP, steps=40_000, depth=2)
FINDER = Recipe(
    "line-finder",
    partial(MapNetwork, Shape(1, (16, 24, 48, 64), (1, 1, 3, 1), 4 * finding.MAPS)),
    finding.finder_samples,
    finding.finder_losses,
    {"smallest": finding.SMALLEST, "best": finding.BEST, "largest": finding.LARGEST},
    batch=20,
    steps=7_000,
)
