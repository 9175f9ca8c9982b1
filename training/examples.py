"""`python -m training.examples`: draw the example pictures of tiles, digits and print. It needs `training/fetch`."""

import cv2
import numpy as np

from reader.font.typesetting import LIGHT, Type
from training.camera import photograph
from training.fonts import catalogue
from training.lines.devices import liquid_crystal
from training.lines.panels import Layer
from training.lines.segments import LIT, Segments
from training.surfaces import wood
from training.tiles.scenes import Tile, draw, scattered
from training.tiles.sets import tile_set

LETTERS, NUMBER = "AEEGILNORSTU", "72.4"
LINES = ("Order 48213 was sent on 6 March.", "The total is $52.90, with postage.")


def main() -> None:
    rng = np.random.default_rng(3)
    font = next(font for font in catalogue() if font.path.endswith("/LiberationSans-Regular.ttf"))

    table = (110 + 9 * wood(rng, (420, 420))).astype(np.float32)
    tiles = [
        Tile(*place, letter) for place, letter in zip(scattered(rng, 420, len(LETTERS), False), LETTERS, strict=True)
    ]
    draw(rng, table, tile_set(rng, font, scored=False, dice=False), tiles, fingers=False)
    cv2.imwrite("examples/tiles.jpg", photograph(rng, table.clip(0, 255).astype(np.uint8), 0.5))

    layer = Layer(150, 360)
    layer.write(Segments(0.52, 0.11, 0.2, 0.015, 0.1, 0, 0.06, 0.05, 0, 0, LIT, False).set(rng, NUMBER, 80), 20, 75)
    layer.write(Type(font, 44, weight=0.03).set("kg"), 270, 100)
    scale = np.pad(liquid_crystal(rng, layer.cover), 90, constant_values=60)
    cv2.imwrite("examples/digits.jpg", photograph(rng, scale.clip(0, 255).astype(np.uint8), 0.5))

    layer = Layer(80, 300)
    for row, line in enumerate(LINES):
        layer.write(Type(font, 16, LIGHT, phases=4).set(line), 20, 28 + 24 * row)
    cv2.imwrite("examples/font.png", (255 * (1 - layer.cover)).astype(np.uint8))


if __name__ == "__main__":
    main()
