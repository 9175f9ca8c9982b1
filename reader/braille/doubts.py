"""Why a page might be read wrong, and what to do about it."""

from collections import Counter

import numpy as np

from reader.braille.cells import CELLS, ROWS
from reader.braille.sides import Side
from reader.braille.survey import Survey
from reader.sentences import listed
from reader.vision.arrays import Floats, Ints
from reader.vision.neighbours import nearest
from reader.vision.quality import EDGES, PATCH, crowded_edges, relief, unlike_paper
from reader.vision.spots import Spots
from reader.vision.warps import View

NO_BRAILLE = "No braille found. Light the page from one side, and hold the camera still, about 30 centimetres above it."
ONLY_BACK = "No braille found on this side: it is the back of the sheet, or a mirrored picture. Turn it over."
NO_BACK = "No braille found on the back of the sheet."
WHICH_SIDE = "This may be the back of the sheet. Feel that the raised dots face up, and use no mirrored selfie camera."
WHICH_WAY = "The text may be upside down. Get more of it into the picture."
TWO_COLUMNS = "Two columns may be in view, and their lines are read straight across. Take one at a time."
HIDDEN = "Part of the page may be covered, dark or out of focus. Keep hands off it, and hold the camera level."
TOO_FAR = "The braille is too far away: move the camera closer."
BLURRED = "The picture is blurred: hold still, and let the camera focus."
FLAT_LIGHT = "The light is flat: light it from one side."
OTHER_LIGHT = "Try a lamp on another side, and hold the camera level."
UNCLEAR_LINE = "Some cells may be wrong. Move back a little, and light it from one side."

MOST_WRONG = 0.02  # expected share of wrong cells; the network is too hopeful on poor pictures, and we promise 0.05
FEW_CELLS, MOST_WRONG_OF_FEW = 20, 0.12  # in so short a text no cell may be wrong; and the expected count that may be
FEW_LINES = 0.15  # of a page's lines; if no more reach its side, they have lost less than one cell in twenty
SIGN_LINES = 3
SHARP, DEEP = 0.75, 0.025  # by `relief`; pages that read well have 0.8 to 1, and mostly over 0.03
SMALL_PITCH = 6.0  # pixels between dots in the picture itself
MOST_HIDDEN, LEAST_HIDDEN = 0.015, 1.5  # cells' worth of page: as a share of the cells read, and as a count
# Cell heights from a cell, and the cells' worth of a cover within them that tells. One may lie in a gap between lines.
TOUCHING = ((1.0, 1.5), (2.0, 6.0))
NEAR = 0.7, 4.0  # cell heights from a cell, between which an odd shade counts
CELL_AREA = 1.1  # of the page for each cell, in squared cell heights
EDGE_ROOM = 0.85  # cell heights; with less room, the next line or cell would not be wholly in view
TOP_DOTS, BOTTOM_DOTS = 0b001001, 0b100100
TELLING = 5  # different cells; a line with so many has a dot in its top row and one in its bottom row


def which_way(other: str) -> str:
    """`other` is the text as it reads the other way up, if it is short enough to be said."""
    return f"The text may be upside down. The other way up it reads: {' '.join(other.split())}" if other else WHICH_WAY


def unclear(side: Side, view: View, pitch: float) -> list[str]:
    """`pitch` is in pixels of the picture itself."""
    share = 1 - side.clarity
    if share <= (MOST_WRONG if side.right > FEW_CELLS else MOST_WRONG_OF_FEW / side.right):
        return []
    return [f"About {max(1, round(100 * share))} in 100 cells may be wrong. {remedy(side.page.spots, view, pitch)}"]


def remedy(spots: Spots, view: View, pitch: float) -> str:
    if pitch < SMALL_PITCH:
        return TOO_FAR
    sharpness, depth = relief(view.grey, spots.centres, round(spots.sizes[:, 1].mean()))
    return BLURRED if sharpness < SHARP else FLAT_LIGHT if depth < DEEP else OTHER_LIGHT


def cut_off(corners: Floats, lines: list[Ints], picture_size: tuple[int, int]) -> list[str]:
    """`corners` are the cells' in the picture, clockwise from each cell's own top left.

    Past the top or the bottom may lie whole lines. At the sides, only those that reach the edge can lose anything.
    """
    heights = np.linalg.norm(corners[:, 3] - corners[:, 0], axis=1)
    reaching = Counter(
        edge for line in lines for edge in crowded_edges(corners[line], heights[line] * EDGE_ROOM, picture_size)
    )
    return cut_at([edge for edge in EDGES if reaching[edge] > FEW_LINES * len(lines) * (edge in ("left", "right"))])


def cut_at(edges: list[str]) -> list[str]:
    return [f"The {listed(edges)} of the page may be cut off. Move the camera back."] if edges else []


def covered(spots: Spots, lines: list[str], view: View, survey: Survey) -> list[str]:
    """`spots` are the cells as they lie in the view, and `lines` are as they are read."""
    height = spots.sizes[:, 1].mean()

    def heights_from_writing(places: Floats) -> Floats:
        return nearest(places, spots.centres, NEAR[1] * height)[1] / height

    def cells_worth(distances: Floats, reach: tuple[float, float], spacing: float) -> float:
        return float(((distances > reach[0]) & (distances <= reach[1])).sum() * (spacing / height) ** 2 / CELL_AREA)

    cover = heights_from_writing(view.from_picture(survey.hidden))
    spacing = survey.spacing / survey.pitch * height / ROWS
    touching = any(cells_worth(cover, (0, reach), spacing) > most for reach, most in TOUCHING)
    strange = 0.0
    if len(lines) > SIGN_LINES:  # a sign's few lines lie among print, rims and wall
        strange = cells_worth(heights_from_writing(unlike_paper(view.grey, spots.centres, 1.5 * height)), NEAR, PATCH)
    halved = lacks(lines[0], TOP_DOTS) or lacks(lines[-1], BOTTOM_DOTS)
    return [HIDDEN] * (halved or touching or strange > max(LEAST_HIDDEN, MOST_HIDDEN * len(spots)))


def lacks(line: str, dots: int) -> bool:
    """Whether a whole row of dots is missing, as when the edge of another sheet lies along the line."""
    cells = {CELLS.index(cell) for cell in line} - {0}
    return len(cells) >= TELLING and not any(cell & dots for cell in cells)
