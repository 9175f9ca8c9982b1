"""A minus sign that stands apart from its number. The finder overlooks so small a mark, and it changes everything."""

import numpy as np

from reader.vision.strips import Band, cut, normalised
from reader.vision.warps import Pyramid

REACH = 4.5  # heights before the number
ROWS, CAP = 14, 10  # pixels of the look
MIDDLE = slice(5, 10)  # rows in which a dash may lie
INK, CLEAN = 0.45, 0.25  # of the number's own ink
LENGTHS = (0.22, 1.0)  # of a dash, in heights


def dash_before(pyramid: Pyramid, band: Band) -> float | None:
    """How many heights before the line a lone dash begins, if nothing else lies between them."""
    view, start = pyramid.view_of(band.beginning(2).widened(REACH, 0), CAP)
    line = normalised(cut(view.grey, start, ROWS, CAP, ground=pyramid.ground), slice(round((REACH - 0.3) * CAP), None))
    before = line[1:-1, : round((REACH - 0.15) * CAP)][:, ::-1]
    marked = line[MIDDLE, : before.shape[1]][:, ::-1].max(0) > INK
    other = np.abs(np.vstack([before[:3], before[-2:]])).max(0) > CLEAN
    clear = int(np.append(other[2:], True).argmax()) + 2  # the first columns may hold the number's own edge
    edges = np.flatnonzero(np.diff(marked[:clear].astype(int))) + 1
    edges = edges[int(marked[0]) :]
    if len(edges) == 2 and LENGTHS[0] <= (edges[1] - edges[0]) / CAP <= LENGTHS[1] and edges[1] + 2 < clear:
        return float(edges[1] / CAP + 0.15)
    return None
