"""The network that tells from a thumbnail whether a picture may show braille or tiles."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from reader.auto.glance import CLASSES, CONTRAST
from reader.vision.arrays import Grey
from reader.vision.contrast import local_contrast
from reader.vision.warps import resized
from training import texts
from training.braille.drawing import random_drawing
from training.braille.embossing import random_sheet
from training.braille.sheet import Sheet
from training.braille.signs import random_sign
from training.camera import photograph
from training.fonts import usable
from training.lines.documents import document
from training.lines.printed import Printer
from training.lines.scenery import Studio
from training.networks import MapNetwork, Shape
from training.pool import pooled
from training.recipe import Recipe, Sample
from training.sets import load_grey, train_labels
from training.tiles.photos import scored_faces
from training.tiles.scenes import LAYOUTS, Workshop, tile_fonts

SIDE, CROP = 224, 192  # pixels: of a square with as many as the thumbnail, and of a sample
KEPT = 420  # pixels along the long side of a picture that is held in memory
PHOTOS = {
    "braille": ("braille/angelina", "braille/dsbi", "braille/english-book", "braille/phone-letters"),
    "tiles": ("tiles/finnish-loose", "tiles/dice"),
    "other": ("digits/meters", "digits/fuel-pumps", "digits/backgrounds", "digits/meter-crops", "digits/scene-numbers"),
}
REAL = 0.3  # the share of samples


def shrunk(grey: Grey, longest: float = KEPT) -> Grey:
    scale = longest / max(grey.shape)
    return resized(grey, (max(1, round(grey.shape[1] * scale)), max(1, round(len(grey) * scale))))


def glance_samples(data: Path, rng: Generator) -> Iterator[Sample]:
    def photos(folder: Path) -> list[Grey]:
        labels = [one for one in train_labels(folder) if "" not in (one.get("letters"), one.get("braille"))]
        return [shrunk(load_grey(folder, one)) for one in labels if "not_braille" not in one["file"]]

    studio, printer = Studio(data), Printer(data)
    workshop = Workshop(tile_fonts(usable(data)), studio.surfaces, scored_faces(data))
    sign = partial(random_sign, fonts=studio.plain, surfaces=studio.surfaces)
    sheets: list[Callable[[Generator], Sheet]] = [random_sheet, random_sheet, random_drawing, sign, sign, sign]
    makers: dict[str, Callable[[], Grey]] = {
        "braille": lambda: texts.pick(rng, sheets)(rng).grey,
        "tiles": lambda: workshop.scene(rng, texts.pick(rng, LAYOUTS)).grey,
        "other": lambda: (document(rng, printer, studio.surfaces) if rng.random() < 0.3 else studio.panel(rng)).grey,
    }
    generated = {name: pooled(rng, make, uses=16, size=600) for name, make in makers.items()}
    real = {name: [photos(data / folder) for folder in folders] for name, folders in PHOTOS.items()}
    while True:
        name = texts.pick(rng, [*CLASSES, "other"])
        grey = texts.pick(rng, texts.pick(rng, real[name])) if rng.random() < REAL else next(generated[name])
        picture = local_contrast(thumbnail(rng, grey, studio.surfaces.any(rng, (CROP, CROP))), *CONTRAST)
        yield {"picture": picture[None], "class": np.array(CLASSES.index(name))}


def thumbnail(rng: Generator, grey: Grey, ground: Grey) -> Grey:
    """The picture filling the view, or lying on the ground."""
    grey = shrunk(grey, CROP * np.exp(rng.uniform(-0.5, 0.6)))
    angle = rng.choice([0, 0, 0, 90, rng.uniform(0, 360)]) + rng.normal(0, 4)
    matrix = cv2.getRotationMatrix2D((grey.shape[1] / 2, len(grey) / 2), angle, 1)
    matrix[:, 2] += (CROP - np.array(grey.shape[::-1])) / 2 + rng.normal(0, 8, 2)
    view = ground.clip(0, 255).astype(np.uint8) if rng.random() < 0.6 else np.full_like(ground, grey[0, 0], np.uint8)
    return photograph(rng, cv2.warpAffine(grey, matrix, (CROP, CROP), view, borderMode=cv2.BORDER_TRANSPARENT), 0.2)


def glance_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    places = maps.flatten(2)
    return {"class": functional.cross_entropy((places[:, 1:] * places[:, :1].softmax(2)).sum(2), batch["class"])}


GLANCE = Recipe(
    "kind-glance",
    partial(MapNetwork, Shape(1, (8, 16, 32, 48), (0, 1, 2, 1), 1 + len(CLASSES))),
    glance_samples,
    glance_losses,
    {"side": SIDE},
    batch=32,
    steps=2_400,
)
