"""Names for the arrays that pass between stages."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs lose the element type, so these names document it rather than enforce it.
Grey: TypeAlias = NDArray[Any]  # height x width, uint8
Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[Any]


def pairs(points: Floats) -> Floats:
    """Points given as complex numbers, as rows of x and y."""
    return points.astype(np.complex64).view(np.float32).reshape(-1, 2)


def affine(across: complex, down: complex, origin: complex) -> Floats:
    """The matrix that takes pixel (0, 0) to the origin, and its neighbours one of these steps further."""
    return np.array([[across.real, down.real, origin.real], [across.imag, down.imag, origin.imag]])
