"""What a phone's lens, sensor and JPEG encoder do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats, Grey
from training.clutter import smooth_noise


def photograph(rng: Generator, grey: Grey, harshness: float = 1.0) -> Grey:
    """Blur, sharpening, tone, noise and compression; `harshness` scales the chance of each."""

    def sometimes(chance: float) -> bool:
        return rng.random() < chance * harshness

    picture: Floats = grey.astype(np.float32)
    if sometimes(0.55):
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.1), sigmaY=rng.uniform(0.3, 1.1))
    if sometimes(0.25):
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2.5))) * rng.uniform(0.3, 1.2)
    if sometimes(0.5):  # highlights and shadows change in strength, each by its own amount
        paper = cv2.blur(picture, (21, 21))
        detail = picture - paper
        picture = paper + detail.clip(0) * rng.uniform(0.5, 1.3) + detail.clip(None, 0) * rng.uniform(0.5, 1.3)
    if sometimes(0.6):
        picture += rng.standard_normal(picture.shape, np.float32) * rng.uniform(0.2, 2.2)
    grey = picture.round().clip(0, 255).astype(np.uint8)
    return compressed(grey, int(rng.integers(65, 96))) if sometimes(0.6) else grey


def compressed(grey: Grey, quality: int) -> Grey:
    jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))


def denoised(rng: Generator, grey: Grey) -> Grey:
    """Faint detail wiped away, as phones and chat apps do. Blank paper is left perfectly smooth."""
    picture = grey.astype(np.float32)
    ground = cv2.GaussianBlur(picture, (0, 0), rng.uniform(1.5, 4))
    strength = cv2.GaussianBlur(np.abs(picture - ground), (0, 0), 1.2)
    least = np.percentile(strength, 25) * rng.uniform(1.1, 1.7) + 0.05
    blotches = smooth_noise(rng, grey.shape, rng.uniform(40, 160)) * rng.uniform(0, 12)
    picture = ground + blotches + (picture - ground) * (3 * (strength / least - 1)).clip(0, 1)
    return photograph(rng, picture.round().clip(0, 255).astype(np.uint8), 0.3)
