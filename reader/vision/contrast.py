"""Local contrast: what the networks see instead of brightness."""

import cv2

from reader.vision.arrays import Floats, Grey

LIMIT = 6.0  # local contrasts; keeps ink and page edges from drowning faint relief


def local_contrast(grey: Grey, ground: int = 15, around: int = 55, noise: float = 0.7) -> Floats:
    """Each pixel's difference from its surroundings, in units of the usual difference there.

    The defaults suit braille: a `ground` window wider than a dot, and one `around` it that holds a few cells, in
    pixels. `noise`, in grey levels, keeps blank paper from being amplified without limit.
    """
    detail: Floats = cv2.subtract(grey, cv2.boxFilter(grey, cv2.CV_32F, (ground, ground)), dtype=cv2.CV_32F)
    spread: Floats = cv2.boxFilter(cv2.convertScaleAbs(detail), cv2.CV_32F, (around, around))  # bytes sum faster
    spread += noise
    detail /= spread
    return detail.clip(-LIMIT, LIMIT, out=detail)


def broad_contrast(grey: Grey) -> Floats:
    """For tiles and letters, which are larger and bolder than dots."""
    return local_contrast(grey, 51, 51, 4.0)
