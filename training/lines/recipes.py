"""The line reader's models."""

from functools import partial

from reader.vision.alphabet import ALPHABET
from training.lines import finding, printed, scenery
from training.lines.ctc import OUTPUTS, line_losses, packed
from training.networks import LineNetwork, MapNetwork, Shape
from training.recipe import Recipe

PRINT = Recipe(
    "line-print",
    partial(LineNetwork, printed.ROWS, OUTPUTS),
    lambda data, rng: packed(printed.printed_pieces(data, rng)),
    line_losses,
    {"alphabet": ALPHABET, "rows": printed.ROWS, "cap": printed.CAP},
    batch=12,
    steps=9_600,
)
SCENE = Recipe(
    "line-scene",
    partial(LineNetwork, scenery.ROWS, OUTPUTS),
    lambda data, rng: packed(scenery.scene_pieces(data, rng)),
    line_losses,
    {"alphabet": ALPHABET, "rows": scenery.ROWS, "cap": scenery.CAP},
    batch=12,
    steps=7_900,
)
FINDER = Recipe(
    "line-finder",
    partial(MapNetwork, Shape(1, (16, 24, 48, 64), (1, 1, 3, 1), 4 * finding.MAPS)),
    finding.finder_samples,
    finding.finder_losses,
    {"smallest": finding.SMALLEST, "best": finding.BEST, "largest": finding.LARGEST},
    batch=20,
    steps=7_000,
)
