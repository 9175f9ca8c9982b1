"""Scaled and turned views of a picture that remember where they came from."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from reader.sources.picture import Picture
from reader.vision.arrays import Floats, Grey, pairs
from reader.vision.strips import Band

PLAIN_SPREAD, PLAIN_SHARE = 12, 0.7  # grey levels from a border's usual shade, and the share of it that keeps to them


@dataclass(frozen=True)
class View:
    grey: Grey
    to_picture: Floats  # 3 x 3, from this view's pixel centres to the picture's

    @property
    def scale(self) -> float:
        """Its pixels for each of the picture's, in its middle."""
        depth = self.to_picture[2] @ (self.grey.shape[1] / 2, len(self.grey) / 2, 1)
        return float(abs(np.linalg.det(self.to_picture) / depth**3) ** -0.5)

    def in_picture(self, points: Floats) -> Floats:
        return transformed(points, self.to_picture)

    def from_picture(self, points: Floats) -> Floats:
        return transformed(points, self._from_picture)

    @cached_property
    def _from_picture(self) -> Floats:
        return np.linalg.inv(self.to_picture)


def transformed(points: Floats, matrix: Floats) -> Floats:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]


def rotation(angle: float) -> Floats:
    """Clockwise on the screen, in radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def resized(pixels: Grey, size: tuple[int, int]) -> Grey:
    """By exact halvings, which OpenCV averages forty times as fast as any other step."""
    while size[0] < 0.7 * pixels.shape[1]:
        width, height = max(size[0], pixels.shape[1] // 2), max(size[1], len(pixels) // 2)
        even = pixels if pixels.shape[:2] == (2 * height, 2 * width) else cv2.resize(pixels, (2 * width, 2 * height))
        pixels = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(pixels, size)


def scaled(picture: Picture, scale: float, copy: Grey | None = None) -> View:
    """The whole picture at `scale` times its own size. It is made from the `copy`, if one is at hand."""
    width, height = (max(1, round(side * scale)) for side in picture.size)
    x, y = picture.size[0] / width, picture.size[1] / height
    to_picture = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
    return View(resized(picture.grey(scale) if copy is None else copy, (width, height)), to_picture)


def straightened(view: View, angle: float, around: Floats, margin: float) -> View:
    """The part of a view around some points of the picture, turned so that lines at `angle` run level."""
    height, width = view.grey.shape
    level = rotation(-angle)
    frame = transformed(np.array([(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]), level)
    points = transformed(view.from_picture(around), level)
    low = np.maximum(points.min(0) - margin, frame.min(0)).round()
    high = np.minimum(points.max(0) + margin, frame.max(0)).round()
    level[:2, 2] = -low
    size = np.maximum(high - low + 1, 1).astype(int).tolist()
    grey = cv2.warpAffine(view.grey, level[:2], size, borderMode=cv2.BORDER_REPLICATE)
    return View(grey, view.to_picture @ np.linalg.inv(level))


class Pyramid:
    """A picture at many scales, each made once and from the nearest larger one."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._views: dict[float, View] = {}

    @cached_property
    def ground(self) -> int | None:
        """The shade of a plain border, which is taken to go on past the picture. Any other border is drawn out."""
        grey = self.picture.decoded
        border = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]).astype(int)
        shade = int(np.median(border))
        return shade if (abs(border - shade) < PLAIN_SPREAD).mean() > PLAIN_SHARE else None

    def at(self, scale: float) -> View:
        if scale not in self._views:
            larger = [known for known in self._views if 1.5 * scale < known <= 1]
            self._views[scale] = scaled(self.picture, scale, self._views[min(larger)].grey if larger else None)
        return self._views[scale]

    def at_least(self, scale: float) -> View:
        """At this scale or at up to twice it, but never enlarged."""
        known = [known for known in self._views if min(1, scale) <= known <= min(1, 2 * scale)]
        return self.at(max(known) if known else min(1.0, 2 ** float(np.ceil(np.log2(scale)))))

    def view_of(self, band: Band, cap: float) -> tuple[View, Band]:
        """A view that is sharp enough to show the band `cap` pixels high, and the band in that view."""
        view = self.at_least(cap / band.cap)
        start, end = (view.from_picture(pairs(np.array([band.start, band.end]))) @ (1, 1j)).tolist()
        return view, Band(start, end, band.cap / view.to_picture[1, 1], band.curve)
