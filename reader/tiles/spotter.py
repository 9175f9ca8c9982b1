"""Finding things that look like tiles, at whatever size they lie in the picture."""

from dataclasses import replace

import numpy as np

from reader.sources.picture import Picture, remembered
from reader.vision.arrays import Floats
from reader.vision.contrast import broad_contrast
from reader.vision.network import network
from reader.vision.spots import PRESENT, Spots, decode
from reader.vision.warps import scaled

# The side of a square with as many pixels as each look: the usual one, a close-up, a table far away, one tile.
LOOKS = (560, 200, 1300, 72)
MOST_ENLARGEMENT = 2.5  # past this there is no more to see
TRUSTED = (0.75, 1.55)  # times the best size; tiles outside this are looked at again
FAINTEST, CLEAR = 0.08, 0.8  # presence
MOST_OVERLAP = 0.4  # intersection over union; tiles do lie on each other
MARGIN = 16  # pixels; a tile that the picture's edge cuts may have its middle out there


def looks(picture: Picture) -> list[float]:
    """The scales to try, in order."""
    return picture.scales(LOOKS, MOST_ENLARGEMENT)


def spot(picture: Picture, scale: float) -> Spots:
    """Possible tiles, in pixels of the picture, with their angles to a quarter turn."""
    spots = look_at(picture, scale)
    if not (spots.presence > PRESENT).any():
        return spots
    size = usual_size(spots) * scale / network("tile-spotter").settings["best"]
    better = min(scale / size, MOST_ENLARGEMENT, 1.5 * max(LOOKS) / picture.side)
    return spots if TRUSTED[0] < scale / better < TRUSTED[1] else look_at(picture, better)


def usual_size(spots: Spots) -> float:
    clearest: Floats = spots.sizes[spots.presence >= min(CLEAR, spots.presence.max())]
    return float(np.median(clearest))


@remembered
def look_at(picture: Picture, scale: float) -> Spots:
    view = scaled(picture, scale)
    spots = decode(network("tile-spotter").maps(np.pad(broad_contrast(view.grey), MARGIN)), FAINTEST, MOST_OVERLAP)
    centres = view.in_picture(spots.centres - MARGIN)
    return replace(spots, centres=centres, sizes=spots.sizes / scale, angles=spots.angles / 2)
