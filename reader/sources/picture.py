"""One picture or page, decoded no larger than it is needed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeAlias, TypeVar

import numpy as np
from PIL import Image

from reader.vision.arrays import Grey

T = TypeVar("T")
# Gives the picture upright, in mode "L" or "RGB", at no less than the given scale, up to its own size.
Render: TypeAlias = Callable[[str, float], Image.Image]
USUAL_SIDE = 1500  # pixels along the long side; enough for a page that fills half the picture


@dataclass
class Picture:
    source: str
    page: int
    pages: int  # in its file
    size: tuple[int, int]  # width and height as a viewer shows it
    render: Render
    decoded: Grey = field(repr=False)  # the largest copy so far
    fleeting: bool = False  # it is one frame of many, which check each other, and the next one is waiting
    colour: Image.Image | None = field(default=None, repr=False)  # a small copy, if decoding gave one anyway
    _looks: dict[tuple[object, float], Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def side(self) -> float:
        """Of a square with as many pixels. A thin strip counts for more, so that a look at it stays small."""
        return max((self.size[0] * self.size[1]) ** 0.5, max(self.size) / 10)

    def scales(self, sides: tuple[int, ...], most: float) -> list[float]:
        """The different scales, up to `most`, at which it has as many pixels as squares with these sides."""
        return list(dict.fromkeys(min(most, side / self.side) for side in sides))

    def once(self, key: tuple[object, float], look: Callable[[], T]) -> T:
        """The result of a look, which is taken only the first time. It must be small."""
        if key not in self._looks:
            self._looks[key] = look()
        return self._looks[key]

    def grey(self, scale: float) -> Grey:
        """The picture at `scale` times its size or more, up to its own size."""
        scale = min(1.0, scale)
        if max(self.decoded.shape) < scale * max(self.size) - 1:
            self.decoded = np.asarray(self.render("L", scale))
        return self.decoded

    def rgb(self, scale: float) -> Image.Image:
        """The same in colour."""
        scale = min(1.0, scale)
        if self.colour and max(self.colour.size) >= scale * max(self.size) - 1:
            return self.colour.convert("RGB")
        return self.render("RGB", scale)


def first_decoded(
    source: str, page: int, pages: int, size: tuple[int, int], render: Render, image: Image.Image
) -> Picture:
    """From an upright, opaque image of at least the usual scale."""
    colour = image.reduce(max(1, max(image.size) // USUAL_SIDE)) if image.mode in ("RGB", "RGBA") else None
    return Picture(source, page, pages, size, render, np.asarray(in_mode(image, "L")), colour=colour)


def in_mode(image: Image.Image, mode: str) -> Image.Image:
    """Pillow's own `convert` copies an image that needs no change."""
    return image if image.mode == mode else image.convert(mode)


def usual_scale(size: tuple[int, int]) -> float:
    """The scale of the first decoding, which is all that most pictures need."""
    return min(1.0, USUAL_SIDE / max(size))


def remembered(look: Callable[[Picture, float], T]) -> Callable[[Picture, float], T]:
    """A look at a picture, at some scale, that is taken only once."""

    @wraps(look)
    def once(picture: Picture, scale: float) -> T:
        return picture.once((look, scale), lambda: look(picture, scale))

    return once
