"""Tables, floors, walls and views: what lies behind the things that are read."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats, Grey, pairs
from training.clutter import smooth_noise
from training.sets import load_grey, train_labels


class Surfaces:
    def __init__(self, photos: list[Grey]) -> None:
        self.photos = photos

    @classmethod
    def for_training(cls, data: Path) -> "Surfaces":
        folder = data / "digits/backgrounds"
        return cls([load_grey(folder, label) for label in train_labels(folder)])

    def photo(self, rng: Generator, shape: tuple[int, int]) -> Floats:
        photo = self.photos[rng.integers(len(self.photos))]
        matrix = cv2.getRotationMatrix2D(
            (0, 0), rng.choice([0, 0, 90, rng.uniform(0, 360)]), np.exp(rng.uniform(-0.5, 1))
        )
        matrix[:, 2] = np.array(shape[::-1]) / 2 - matrix[:, :2] @ (rng.uniform(0.2, 0.8, 2) * photo.shape[::-1])
        return cv2.warpAffine(photo, matrix, shape[::-1], borderMode=cv2.BORDER_REFLECT).astype(np.float32)

    def any(self, rng: Generator, shape: tuple[int, int]) -> Floats:
        match rng.integers(14):
            case 12:
                return repeated(rng, ornament(rng), shape, cv2.BORDER_REFLECT) + grain(rng, shape)
            case 13:  # a drawing, or marble
                level = abs(
                    smooth_noise(rng, shape, rng.uniform(12, 50)) + smooth_noise(rng, shape, 8) * rng.uniform(0, 0.3)
                )
                return rng.uniform(150, 255) * (1 - rng.uniform(0.3, 1) * (1.5 - level * rng.uniform(6, 25)).clip(0, 1))
            case 0 | 1 | 2 | 3:
                return self.photo(rng, shape)
            case 4:  # a carpet or wallpaper: one motif, mirrored
                motif = self.photo(rng, (240, 240))
                motif = cv2.resize(motif, rng.integers(30, 140, 2).tolist(), interpolation=cv2.INTER_AREA)
                return repeated(rng, motif, shape, cv2.BORDER_REFLECT)
            case 5 | 6:
                return rng.uniform(40, 210) * (1 + wood(rng, shape) * rng.uniform(0.03, 0.16))
            case 7 | 8:
                return repeated(rng, bricks(rng), shape, cv2.BORDER_WRAP) + grain(rng, shape)
            case 9:
                return rng.uniform(30, 220) + smooth_noise(rng, shape, rng.uniform(1.5, 12)) * rng.uniform(5, 35)
            case _:
                return rng.uniform(5, 250) + grain(rng, shape)


def grain(rng: Generator, shape: tuple[int, ...]) -> Floats:
    return smooth_noise(rng, shape, rng.uniform(2, 30)) * rng.uniform(0, 2.5) ** 2


def subdued(surface: Floats, spread: float) -> Floats:
    """With shades that spread by no more than this, so that writing stands out on it."""
    return surface.mean() + (surface - surface.mean()) * min(1, spread / (surface.std() + 1))


def wood(rng: Generator, shape: tuple[int, ...]) -> Floats:
    """Streaks of about unit spread."""
    streaks = cv2.resize(rng.standard_normal((80, 4), np.float32), (200, int(rng.integers(110, 400))))
    return repeated(rng, streaks, shape, cv2.BORDER_REFLECT)


def ornament(rng: Generator) -> Floats:
    """One repeat of a carpet: rosettes, leaves and tendrils in a few shades."""
    side, shades = int(rng.integers(60, 200)), rng.uniform(15, 235, 5)
    motif = np.full((side, side), shades[0], np.float32)
    for _ in range(side * side // int(rng.integers(200, 900))):
        middle, radius = complex(*rng.uniform(0, side, 2)), 3 + 24 * rng.random() ** 2
        angles = np.linspace(0, 2 * np.pi, 40)
        outline = np.exp(1j * angles) * (
            1 + rng.uniform(0, 0.45) * np.cos(rng.integers(2, 9) * angles + rng.uniform(0, 7))
        )
        for ring in sorted(rng.uniform(0.15, 1, rng.integers(1, 4)), reverse=True):
            points = pairs(middle + outline * radius * ring).astype(np.int32)
            if rng.random() < 0.7:
                cv2.fillPoly(motif, [points], rng.choice(shades))
            cv2.polylines(motif, [points[: rng.integers(15, 60)]], False, rng.choice(shades), int(rng.integers(1, 4)))
    return cv2.GaussianBlur(motif, (0, 0), rng.uniform(0.5, 1.3))


def bricks(rng: Generator) -> Floats:
    """One repeat of a brick wall, a tiled floor, boards, slats or a checked cloth."""
    height = int(rng.integers(7, 60))
    width, joint = int(height * rng.choice([1, 1, 2.5, 3, 10])), int(rng.integers(1, 2 + height // 6))
    shades = rng.normal(rng.uniform(50, 210), rng.uniform(2, 30), (6, 5)).astype(np.float32)
    wall = shades.repeat(height, 0).repeat(width, 1)
    wall[np.arange(len(wall)) % height < joint] = mortar = rng.uniform(10, 245)
    wall[:, np.arange(wall.shape[1]) % width < joint] = mortar
    if width > height:
        odd = np.arange(len(wall)) // height % 2 == 1
        wall[odd] = np.roll(wall[odd], width // 2, 1)
    return wall


def repeated(rng: Generator, motif: Floats, shape: tuple[int, ...], border: int) -> Floats:
    matrix = cv2.getRotationMatrix2D((0, 0), rng.choice([rng.normal(0, 8), 90, rng.uniform(0, 360)]), 1)
    matrix[:, 2] = -rng.uniform(0, 100, 2)
    return cv2.warpAffine(motif, matrix, shape[::-1], borderMode=border)


def lit(rng: Generator, picture: Floats, scale: float) -> Grey:
    """Under uneven light, perhaps with a shadow's edge or glare. `scale` is the size of a symbol, in pixels."""
    picture = picture * (1 + smooth_noise(rng, picture.shape, scale * rng.uniform(3, 9)) * rng.uniform(0, 0.14))
    if rng.random() < 0.2:
        shadow = (smooth_noise(rng, picture.shape, scale * rng.uniform(2, 6)) * rng.uniform(2, 15)).clip(0, 1)
        picture *= 1 - shadow * rng.uniform(0.15, 0.6)
    if rng.random() < 0.15:
        glare = (smooth_noise(rng, picture.shape, scale * rng.uniform(1, 4)) - 0.6).clip(0, 1)
        picture += (255 - picture) * glare * rng.uniform(0.2, 0.7)
    return (picture * rng.choice([1, rng.uniform(0.35, 1.15)]).astype(np.float32)).clip(0, 255).astype(np.uint8)
