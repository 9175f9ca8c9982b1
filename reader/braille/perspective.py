"""Seeing a page from straight above, once its cells have shown from where the photo was taken."""

import cv2
import numpy as np

from reader.braille.cells import COLUMNS, ROWS
from reader.braille.spotter import MARGIN, MOST_READ, Sheet
from reader.sources.picture import Picture
from reader.vision.arrays import Floats
from reader.vision.contrast import local_contrast
from reader.vision.network import network
from reader.vision.spots import Spots
from reader.vision.warps import View, rotation, scaled, transformed

FEWEST = 6  # cells, which show the scale and the slope
FOR_TILT = 4.0  # cell heights; the tilt along an axis is half believed when the cells spread so far along it
ASKEW = 0.13  # logarithm; the spotter minds no smaller difference from the cells that it knows best
NEAREST, FARTHEST = 1.8, 0.45  # sizes, against that in the middle, beyond which the page is not followed


def squared(picture: Picture, sheet: Sheet, cells: Spots, around: Floats) -> Sheet | None:
    """The part of the picture `around` some points, with all cells alike; or None if they are so already."""
    if len(cells) < FEWEST:
        return None
    pitch = network("braille-spotter").settings["pitch"]
    if np.percentile(np.abs(np.log(cells.sizes / (COLUMNS * pitch, ROWS * pitch))).max(1), 85) < ASKEW:
        return None
    matrix = to_page(cells, pitch)
    points = np.vstack([sheet.view.from_picture(around), cells.centres])
    nearness = points @ matrix[2, :2] + matrix[2, 2]
    points = transformed(points[(nearness > FARTHEST) & (nearness < NEAREST)], matrix)
    if not len(points):
        return None
    low, size = points.min(0) - MARGIN * pitch, np.ptp(points, axis=0) + 2 * MARGIN * pitch
    if size.prod() > MOST_READ:
        return None
    shift = np.array([[1, 0, low[0]], [0, 1, low[1]], [0, 0, 1]])
    to_picture = sheet.view.to_picture @ np.linalg.inv(matrix) @ shift
    scale = min(1.0, 1.4 * sheet.view.scale)  # the far end is to be enlarged
    source = scaled(picture, scale)
    grey = cv2.warpPerspective(
        source.grey,
        np.linalg.inv(source.to_picture) @ to_picture,
        size.astype(int).tolist(),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    x, y = np.linalg.inv(matrix[:2, :2]).T @ (np.cos(sheet.light), np.sin(sheet.light))
    return Sheet(View(grey, to_picture), local_contrast(grey), float(np.arctan2(y, x)))


def to_page(cells: Spots, pitch: float) -> Floats:
    """The homography that makes the cells level and gives them this pitch.

    In perspective, the cube root of a cell's area is linear in its place, and is the homography's divisor.
    """
    weights = cells.confidences() + 1e-3
    middle = np.average(cells.centres, 0, weights)
    places, roots = cells.centres - middle, np.cbrt(cells.sizes.prod(1))
    roots /= np.average(roots, weights=weights)
    stiffness = (FOR_TILT * cells.sizes[:, 1].mean()) ** 2 * FEWEST * np.eye(2)
    tilt = np.linalg.solve((places.T * weights) @ places + stiffness, (places.T * weights) @ (roots - 1))
    matrix = np.vstack([np.eye(3)[:2], [*tilt, 1]]) @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]])
    corners = transformed(cells.corners(), matrix) @ (1, 1j)
    along, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    width, height = np.median(abs(along)), np.median((down / along).imag * abs(along))
    stretch = np.diag([COLUMNS * pitch / width, ROWS * pitch / height, 1])
    return stretch @ rotation(-float(np.median(np.angle(along)))) @ matrix
