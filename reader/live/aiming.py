"""What one frame says about how to move the camera."""

from dataclasses import dataclass

import numpy as np

from reader.live.voting import Look
from reader.sentences import listed
from reader.vision.arrays import Floats

NOTHING = "Nothing yet."
SEARCH_BACK, SEARCH_CLOSER = "Still nothing. Move back slowly.", "Still nothing. Move closer slowly."
LEFT, UP, RIGHT, DOWN = MOVES = "Move left.", "Move up.", "Move right.", "Move down."
BACK, CLOSER = "Move back", "Closer."
TOO_DARK, GLARE, TILT, HOLD_STILL = "Too dark.", "Glare, tilt it.", "Tilt it a little.", "Hold still."
EDGES = "left", "top", "right", "bottom"

# To the picture's edge, in symbol sizes and at most as a share of the picture. With less, the next symbol could be out
# of view unnoticed. Loose tiles lie further apart than writing does.
ROOM, TILE_ROOM = (1.3, 0.15), (2.0, 0.3)
OFF_CENTRE = 0.25  # of the picture; further out, the rest of a scattered hand or a panel may be out of view
FULL, SPARSE = 0.92, 0.6  # of the picture, with the room; between them lies more than a hand's overshoot
SMALL = 0.06  # of the picture's shorter side, for a symbol; larger ones gain nothing from a closer look
DARK, HIGHLIGHTS = 50, 99.8  # a grey level and a percentile; a lit display in a dark room is above it
BLOWN = 250  # grey level
GLARE_SHARES = 0.03, 0.5  # of the target that is blown out; more than half is a white screen
SAMPLE = 4  # pixels between those by which the light is judged


@dataclass(frozen=True)
class Aim:
    hint: str
    middle: Floats | None = None  # of the target, as shares of the picture's width and height
    crowded: bool = False  # the target is at an edge
    framed: bool = False  # it is clear of the edges, and near the middle


def aim(look: Look) -> Aim:
    reading, size = look.reading, np.array(look.picture.size)
    dark = not reading.sure and np.percentile(look.picture.decoded[::SAMPLE, ::SAMPLE], HIGHLIGHTS) < DARK
    if not reading.lines:
        return Aim(TOO_DARK if dark else NOTHING)
    # Serial numbers and labels around a display may lie anywhere.
    lines = reading.lines[:1] if reading.kind == "digits" and reading.sure else reading.lines
    boxes = np.array([symbol.box for line in lines for symbol in line.symbols])
    symbol = np.median(np.sqrt((boxes[:, 2:] - boxes[:, :2]).prod(1)))
    start, end = boxes[:, :2].min(0), boxes[:, 2:].max(0)
    room, most = TILE_ROOM if reading.kind == "tiles" else ROOM
    room = np.minimum(room * symbol / size, most)
    low, high = start / size - room, end / size + room
    middle, beyond = (low + high) / 2, np.concatenate([-low, high - 1])
    if beyond.max() > 0:
        return Aim(off_the_edge(beyond, high - low), middle, crowded=True)
    offsets = np.concatenate([0.5 - middle, middle - 0.5])
    if offsets.max() > OFF_CENTRE:
        return Aim(MOVES[offsets.argmax()], middle)
    if reading.sure:
        return Aim(HOLD_STILL, middle, framed=True)
    small = symbol < SMALL * size.min() and (high - low).max() < SPARSE
    blown = (look.picture.decoded[start[1] : end[1] + 1, start[0] : end[0] + 1] >= BLOWN).mean()
    glare = GLARE_SHARES[0] < blown < GLARE_SHARES[1]
    return Aim(TOO_DARK if dark else CLOSER if small else GLARE if glare else HOLD_STILL, middle, framed=True)


def off_the_edge(beyond: Floats, extent: Floats) -> str:
    """Towards the edge, if the target would fit. Otherwise back."""
    too_large = (beyond > 0) & np.tile(extent > FULL, 2)
    if not too_large.any():
        return MOVES[beyond.argmax()]
    edges = [edge for edge, cut in zip(EDGES, too_large, strict=True) if cut]
    return (
        f"{BACK}, the {listed(edges)} {'is' if len(edges) == 1 else 'are'} cut off." if len(edges) < 3 else f"{BACK}."
    )
