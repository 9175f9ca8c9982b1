"""`python -m benchmarks.hands DATA [COUNT]`: generated hands of 21, in fonts and on tables that no model has seen.

It needs the fonts that `training/fetch` unpacks.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

import reader
from benchmarks.solver import BAG
from reader.tiles.alphabets import alphabet
from training.camera import photograph
from training.fonts import usable
from training.sets import labels_of, load_grey
from training.surfaces import Surfaces
from training.tiles.scenes import Workshop, tile_fonts

TILES, SQUARES, SIDE = 21, 12, 800  # tiles to a hand, tiles across the table, and pixels across the photo


class Tables(Surfaces):
    """Only the photographs, which are all of the `val` split."""

    @classmethod
    def unseen(cls, data: Path) -> "Tables":
        folder = data / "digits/backgrounds"
        return cls([load_grey(folder, label) for label in labels_of(folder, "val")])

    def any(self, rng: np.random.Generator, shape: tuple[int, int]) -> np.ndarray:
        return self.photo(rng, shape)


def hands(data: Path, count: int, even: bool) -> Iterator[tuple[bytes, str, str]]:
    """Each one's photo, letters and language. The letters are as in Bananagrams, or else all `even`, accents too."""
    workshop = Workshop(tile_fonts(usable(data, unseen=True)), Tables.unseen(data), {})
    for seed in range(count):
        rng = np.random.default_rng(seed)
        language = str(rng.choice(["en", "de", "es", "sv"])) if even else "en"
        scene = workshop.scene(
            rng, "dice" if seed % 5 == 0 else "loose", SQUARES, TILES, alphabet(language) if even else BAG
        )
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
        seen = (square + rng.normal(0, 0.03, (4, 2))).astype(np.float32)
        matrix = cv2.getPerspectiveTransform(square * len(scene.grey), seen * SIDE)
        photo = photograph(rng, cv2.warpPerspective(scene.grey, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE))
        yield cv2.imencode(".jpg", photo)[1].tobytes(), "".join(sorted(tile.letter for tile in scene.tiles)), language


def measure(data: Path, count: int, even: bool) -> None:
    tally: Counter[str] = Counter()
    for photo, letters, language in hands(data, count, even):
        hand = reader.read(photo, "tiles", language=language)
        assert isinstance(hand, reader.Hand)
        right = hand.letters == letters
        tally.update({"right": right, "sure": hand.sure, "wrong and sure": hand.sure and not right})
    print(
        f"Of {count} hands {'with all letters alike' if even else 'from the bag'}:",
        ", ".join(f"{number} {name}" for name, number in tally.items()),
    )


if __name__ == "__main__":
    many = int(sys.argv[2]) if len(sys.argv) > 2 else 1000
    measure(Path(sys.argv[1]), many, even=False)
    measure(Path(sys.argv[1]), many // 5, even=True)
