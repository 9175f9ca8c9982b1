"""What the face network is shown, and what its outputs mean."""

import cv2
import numpy as np

from reader.vision.arrays import Floats, Grey, affine

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÅÜÑ"
# Outputs: each letter at each of four quarter turns clockwise, a blank, no tile; then whether the tile is covered.
BLANK, NO_TILE, COVERED = range(4 * len(LETTERS), 4 * len(LETTERS) + 3)
SIDE = 48  # pixels to a crop
TILE = 33.0  # pixels to a tile in it


def face_crop(grey: Grey, centre: Floats, across: complex, down: complex) -> Grey:
    """The tile whose sides are the steps `across` and `down`, with a little of what lies around it."""
    across, down = across / TILE, down / TILE
    origin = complex(*centre) - (across + down) * (SIDE - 1) / 2
    matrix = affine(across, down, origin)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(grey, matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def standardised(crop: Grey) -> Floats:
    mean, spread = cv2.meanStdDev(crop[8:-8, 8:-8])
    return ((crop - np.float32(mean[0, 0])) / np.float32(spread[0, 0] + 6)).clip(-4, 4)
