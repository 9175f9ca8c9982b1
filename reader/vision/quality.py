"""Checks of the picture itself."""

import cv2
import numpy as np

from reader.vision.arrays import Floats, Grey

EDGES = ("top", "right", "bottom", "left")
FACING = 0.5  # cosine; a side counts only against an edge of the picture that it faces
PATCH = 8  # pixels; brightness is judged in squares of this side
OTHER_LIGHT = 1.3  # times brighter or darker than the paper at the nearest symbols; creases and curls stay under it


def crowded_edges(corners: Floats, room: Floats, picture_size: tuple[int, int]) -> list[str]:
    """The sides, named as the symbols stand, on which some symbol has less than its `room` to the picture's edge.

    Each symbol's corners run clockwise from its own top left.
    """
    middles = (corners + np.roll(corners, -1, axis=1)) / 2
    outward = middles - corners.mean(1, keepdims=True)
    outward /= np.linalg.norm(outward, axis=2, keepdims=True)
    beyond = middles + outward * room[:, None, None]
    outside = ((beyond < 0) & (outward < -FACING) | (beyond > picture_size) & (outward > FACING)).any((0, 2))
    return [edge for edge, crowded in zip(EDGES, outside, strict=True) if crowded]


def unlike_paper(grey: Grey, centres: Floats, reach: float) -> Floats:
    """Patches far darker or brighter than those on the symbols: a hand, a shadow or glare.

    They are sought among the symbols, and `reach` pixels above and below them.
    """
    size = [max(1, side // PATCH) for side in grey.shape[::-1]]
    small = cv2.resize(grey[: size[1] * PATCH, : size[0] * PATCH], size, interpolation=cv2.INTER_AREA)
    patches = cv2.medianBlur(small, 3) + 5.0  # the median takes out print
    places = (centres // PATCH).clip(0, np.array(size) - 1).astype(np.int32)
    on = np.zeros_like(patches)
    on[places[:, 1], places[:, 0]] = 1
    weight, total = (cv2.blur(cv2.blur(values, (15, 15)), (15, 15)) for values in (on, on * patches))
    block = cv2.fillConvexPoly(np.zeros_like(on), cv2.convexHull(places), 1)
    among = cv2.dilate(block, np.ones((2 * round(reach / PATCH) + 1, 1))) * weight > 1e-4
    ratio = patches[among] * weight[among] / total[among]
    return (np.argwhere(among)[np.maximum(ratio, 1 / ratio) > OTHER_LIGHT, ::-1] + 0.5) * PATCH


def relief(grey: Grey, centres: Floats, side: int) -> tuple[float, float]:
    """In squares around the symbols: fine detail against coarse, and all detail against the brightness."""
    squares = np.vstack(
        [cv2.getRectSubPix(grey, (side, side), centre) for centre in centres[:: 1 + len(centres) // 60].tolist()]
    )
    fine, middle, coarse = (
        cv2.GaussianBlur(squares.astype(np.float32), (0, 0), side * share) for share in (0.03, 0.06, 0.12)
    )
    return float((fine - middle).std() / ((middle - coarse).std() + 1e-6)), float(
        (fine - coarse).std() / (coarse.mean() + 1)
    )
