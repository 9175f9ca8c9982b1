"""`python -m benchmarks.signs DATA [COUNT]`: braille on generated signs and boxes, before walls that no model has seen.

It needs the fonts and prose that `training/fetch` unpacks.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

import reader
from benchmarks.hands import Tables
from reader.braille.cells import BLANK
from reader.vision.arrays import Floats, pairs
from reader.vision.warps import transformed
from training import texts
from training.braille.bending import bent
from training.braille.embossing import SIDE
from training.braille.example import uncontracted
from training.braille.sheet import bits_of
from training.braille.signs import sign
from training.camera import photograph
from training.fonts import Fonts, usable

PHOTO = 1024, 768  # pixels
LONGEST = 14  # cells to a line
MATCHED = 0.5  # intersection over union, from which a word is found
Word = tuple[str, Floats]  # its cells and its box


def wording(rng: np.random.Generator) -> list[str]:
    def line() -> str:
        words = [texts.word(rng), texts.pick(rng, ["", texts.word(rng), str(rng.integers(1, 500))])]
        text = " ".join(words).strip()
        plain = text.isascii() and text.replace(" ", "").isalnum() and 2 < len(text) < LONGEST
        return uncontracted(text) if plain else line()

    return [line() for _ in range(rng.choice([1, 1, 2, 3]))]


def scenes(data: Path, count: int) -> Iterator[tuple[bytes, list[Word], bool]]:
    """Each one's photo and words, and whether it is a box. One in five is on a curve."""
    walls, fonts = Tables.unseen(data), Fonts(usable(data, unseen=True))
    for seed in range(count):
        rng = np.random.default_rng(seed)
        lines = wording(rng)
        sheet = sign(rng, bits_of(lines, max(map(len, lines))), fonts, walls, box=seed % 2 == 1)
        sheet = bent(rng, sheet) if seed % 5 == 0 else sheet
        square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * SIDE / 2
        seen = square + SIDE * (rng.normal(0, 0.03, (4, 2)) @ (1, 1j))
        seen = seen * np.exp(complex(rng.uniform(-0.35, 0.45), rng.normal(0, 0.2))) + complex(*PHOTO) / 2
        matrix = cv2.getPerspectiveTransform(pairs(square - square[0]), pairs(seen))
        wall = walls.photo(rng, PHOTO[::-1]).astype(np.uint8)
        photo = photograph(rng, cv2.warpPerspective(sheet.grey, matrix, PHOTO, wall, borderMode=cv2.BORDER_TRANSPARENT))
        cells = sheet.front
        boxes = transformed(
            cells.centres[:, None] + cells.sizes[:, None] / 2 * [(-1, -1), (1, -1), (1, 1), (-1, 1)], matrix
        )
        yield cv2.imencode(".jpg", photo)[1].tobytes(), words_of(" ".join(lines), boxes), seed % 2 == 1


def words_of(cells: str, corners: Floats) -> list[Word]:
    words = cells.replace(BLANK, " ").split()
    parts = np.split(corners, np.cumsum([len(word) for word in words]))
    return [(word, np.append(part.min((0, 1)), part.max((0, 1)))) for word, part in zip(words, parts, strict=False)]


def overlap(one: Floats, other: Floats) -> float:
    shared = (np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])).clip(0).prod()
    return float(shared / (sum((box[2:] - box[:2]).prod() for box in (one, other)) - shared))


def measure(data: Path, count: int) -> None:
    tallies: dict[str, Counter[str]] = {name: Counter() for name in ("Signs", "Boxes", "All")}
    for photo, words, box in scenes(data, count):
        reading = reader.read(photo, "braille", form="unicode")
        corners = np.array([symbol.box for line in reading.lines for symbol in line.symbols]).reshape(-1, 2, 2)
        read = words_of(reading.braille, corners)
        found = [cells == true for true, place in words for cells, there in read if overlap(place, there) > MATCHED]
        right = [cells for cells, _ in read] == [cells for cells, _ in words]
        for name in ("Boxes" if box else "Signs", "All"):
            tallies[name].update(words=len(words) + len(read), found=len(found), exact=sum(found), pictures=1)
            tallies[name].update(right=right, sure=reading.sure, misled=reading.sure and not right)
    for name, tally in tallies.items():
        found_f1, exact_f1 = (2 * tally[key] / tally["words"] for key in ("found", "exact"))
        print(
            f"{name}: F1 of words found {found_f1:.3f}, and read exactly {exact_f1:.3f}. Of {tally['pictures']} "
            f"pictures, {tally['right']} right, {tally['sure']} sure, {tally['misled']} wrong and sure."
        )


if __name__ == "__main__":
    measure(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 500)
