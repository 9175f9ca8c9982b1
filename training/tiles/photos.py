"""Real pictures of tiles, and of things that are no tiles."""

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from reader.vision.arrays import Grey
from training.sets import load_grey, train_labels
from training.tiles.scenes import SIZE, Scene, Tile

WITHOUT_TILES = ("digits/backgrounds", "digits/meters", "digits/fuel-pumps", "digits/scene-words")


def boxed_scenes(data: Path) -> list[Scene]:
    folder = data / "tiles/finnish-loose"
    scenes = []
    for label in train_labels(folder):
        grey = load_grey(folder, label)
        tiles = [boxed_tile(grey, *box) for box in label["boxes"]]
        zoom = SIZE / np.median([abs(tile.across) for tile in tiles] or [SIZE])
        tiles = [Tile(tile.centre * zoom, tile.across * zoom, tile.letter, turn_known=False) for tile in tiles]
        scenes.append(Scene(cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), tiles, []))
    return scenes


def boxed_tile(grey: Grey, left: int, top: int, right: int, bottom: int, letter: str) -> Tile:
    """The tile's angle is that of most edges in its box, and its size follows from that."""
    patch = cv2.resize(grey[max(0, top) : bottom, max(0, left) : right], (48, 48), interpolation=cv2.INTER_AREA)
    slopes = cv2.Scharr(patch, cv2.CV_32F, 1, 0) + 1j * cv2.Scharr(patch, cv2.CV_32F, 0, 1)
    rim = np.hypot(*(np.indices(patch.shape) - 23.5)) > 15  # the letter's own strokes may slant
    angle = np.angle((slopes**4 / (abs(slopes) + 1) ** 3)[rim].sum()) / 4
    size = np.sqrt((right - left) * (bottom - top)) / (1 + 0.8 * (abs(np.cos(angle)) + abs(np.sin(angle)) - 1))
    return Tile(complex(left + right - 1, top + bottom - 1) / 2, 0.96 * size * np.exp(1j * angle), letter)


def empty_scenes(data: Path) -> list[Scene]:
    return [
        Scene(load_grey(data / name, label), [], [])
        for name in WITHOUT_TILES
        for label in train_labels(data / name)[: 101 if "back" in name else 40]
    ]


def scored_faces(data: Path) -> dict[str, list[Grey]]:
    """Upright Scrabble tiles, by letter. The set's other crops lie at unknown turns."""
    faces = defaultdict(list)
    for label in train_labels(folder := data / "tiles/crops"):
        if label["file"].startswith("scrabble"):
            faces[label["letters"]].append(load_grey(folder, label))
    return dict(faces)
