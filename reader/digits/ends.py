"""Whether a number may go on past the picture's edge."""

import numpy as np

from reader.vision.quality import crowded_edges
from reader.vision.strips import Band, cut, normalised
from reader.vision.warps import Pyramid

# Lengths are in heights, between a number and the picture's edge.
END_ROOM, SIDE_ROOM = 0.2, -0.02  # with less, its own digits may be cut
GAP = 0.35  # with less, the next digit may be just out of view
WIDE_GAP = 0.7  # the same before a 1 on a display, which stands at the right of its place
ROWS, CAP, OWN = 20, 16, 1.5  # pixels of the look at an end, and the heights of the number that it takes in
STEP = 0.35  # the contrast of a mark beside the number, as a share of the digits'
SPECK = 0.1  # of the look's rows; a point crosses more
TALL = 0.9  # of the look's rows; a digit crosses fewer, and a display's rim more


def open_edges(pyramid: Pyramid, place: Band, text: str, display: bool) -> list[str]:
    """Named as the digits stand. An end is closed by enough blank room, or by the rim of its display."""

    def crowded(room: float) -> list[str]:
        corners = place.widened(room - SIDE_ROOM, room - SIDE_ROOM).corners() + 0.5
        return crowded_edges(corners[None], np.array([SIDE_ROOM * place.cap]), pyramid.picture.size)

    def is_open(edge: str) -> bool:
        if edge in crowded(END_ROOM) or edge not in ("left", "right"):
            return True
        crossed = crossed_before(pyramid, place if edge == "left" else place.flipped(), room)
        return crossed < TALL and (crossed > SPECK or edge == "right" or text[0] == "1" or edge in crowded(GAP))

    room = WIDE_GAP if display else GAP
    return list(filter(is_open, crowded(room)))


def crossed_before(pyramid: Pyramid, band: Band, room: float) -> float:
    """The share of the rows that some mark crosses, in so much room before the line."""
    view, start = pyramid.view_of(band.beginning(OWN).widened(room, 0), CAP)
    gap = round(room * CAP)
    line = normalised(cut(view.grey, start, ROWS, CAP), slice(gap, None))
    return float((np.ptp(line[:, :gap], axis=1) > STEP).mean())
