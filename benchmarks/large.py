"""`python -m benchmarks.large MEGAPIXELS|tenfold FOLDER PHOTO...`: large copies of photos, for `benchmarks.speed`."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image


def enlarged(image: Image.Image, megapixels: float) -> Image.Image:
    """With grain, without which the file would be far quicker to decode than a camera's."""
    scale = (megapixels * 1e6 / image.width / image.height) ** 0.5
    values = np.asarray(image.resize((round(image.width * scale), round(image.height * scale))))
    grain = np.random.default_rng(0).integers(0, 7, (*values.shape[:2], 1), np.uint8)
    return Image.fromarray(np.maximum(values, 6) - grain)


def tenfold(image: Image.Image) -> Image.Image:
    return Image.fromarray(np.tile(np.asarray(image), (5, 2, 1)))


def main(change: str, folder: str, *photos: str) -> None:
    for number, photo in enumerate(photos):
        image = Image.open(photo).convert("RGB")
        large = tenfold(image) if change == "tenfold" else enlarged(image, float(change))
        large.save(Path(folder, f"{number}.jpg"), quality=92)


if __name__ == "__main__":
    main(*sys.argv[1:])
