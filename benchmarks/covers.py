"""`python -m benchmarks.covers DATA`: how often a braille page that is partly hidden is given as sure.

Each page that is sure by itself gets three fingers, sheets, glares, shadows or blurs. Those that cost it over 5% of
its cells count.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

import reader
from reader.braille.cells import ROWS
from reader.braille.doubts import HIDDEN
from reader.vision.arrays import Grey
from training.braille.embossing import PITCH
from training.braille.example import TEXT, page, uncontracted
from training.obstacles import obscured
from training.sets import labels_of, load_grey


def photos(data: Path) -> Iterator[tuple[Grey, float]]:
    """Each with its dot pitch."""
    for folder in (data / "braille/angelina", data / "braille/angelina-uploads"):
        for label in labels_of(folder, "val"):
            yield load_grey(folder, label), float(np.median([cell[3] - cell[1] for cell in label["cells"]])) / ROWS


def read(grey: Grey) -> reader.Reading:
    return reader.read(cv2.imencode(".jpg", grey)[1].tobytes(), "braille", form="unicode")


def measure(pages: Iterable[tuple[Grey, float]]) -> str:
    alarms, harmed = [], []
    for number, (grey, pitch) in enumerate(pages):
        whole = read(grey)
        alarms.append(HIDDEN in whole.doubts)
        for seed in range(3 * whole.sure):
            part = read(obscured(np.random.default_rng([100 + number, seed]), grey, pitch)[0])
            if Levenshtein.distance(part.braille, whole.braille) > 0.05 * len(whole.braille):
                harmed.append(part.sure)
    return f"{sum(harmed)} of {len(harmed)} are sure; {sum(alarms)} of {len(alarms)} whole ones are doubted as covered"


if __name__ == "__main__":
    print("Photos:", measure(photos(Path(sys.argv[1]))))
    print("Generated pages:", measure((page(uncontracted(TEXT), seed=seed), PITCH) for seed in range(100, 160)))
