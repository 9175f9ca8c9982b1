"""The first look at a picture: where the braille is, how large, at what angle, and where the light comes from."""

from dataclasses import dataclass

import numpy as np

from reader.sources.picture import Picture, remembered
from reader.vision.arrays import Floats
from reader.vision.contrast import local_contrast
from reader.vision.network import STRIDE, network, sigmoid
from reader.vision.warps import scaled

# The side of a square with as many pixels as each look: first for a page, then for a close-up, then for one far away.
LOOKS = (760, 280, 1500)
MOST_ENLARGEMENT = 2.0  # past this there is no more to see
TRUSTED_PITCHES = (4.3, 15.0)  # pixels; well inside the range that the network was trained on
PRESENT = 0.5  # probability
HIDDEN = 0.6  # probability
CONVINCING = 0.9  # probability; a weaker find gets another look
LEAST_PLACES = 3  # on the map; one cell covers about five


@dataclass(frozen=True)
class Survey:
    places: Floats  # points of the picture that are on braille, of either side of the sheet
    hidden: Floats  # points of a cover, a shadow or a blur that seems to cut into the writing
    spacing: float  # between neighbouring points, in pixels of the picture
    certainty: float  # that there is braille, at the most convincing places
    pitch: float  # between dots, in pixels of the picture
    angle: float  # of the lines, in radians clockwise; they may run either way along it
    light: float  # the direction of the lamp, in radians clockwise from the right; it may be the opposite one
    light_lead: float  # from 0 to 1: how much more the shadows speak for that direction than for the opposite


def looks(picture: Picture) -> list[float]:
    """The scales to try, in order."""
    return picture.scales(LOOKS, MOST_ENLARGEMENT)


def survey(picture: Picture) -> Survey | None:
    """The most convincing look at the picture, or None if it shows nothing like braille."""
    best = None
    for scale in looks(picture):
        found = look_at(picture, scale)
        if found and not TRUSTED_PITCHES[0] < found.pitch * scale < TRUSTED_PITCHES[1]:
            better = network("braille-survey").settings["pitch"] / found.pitch
            found = look_at(picture, min(better, MOST_ENLARGEMENT, max(LOOKS) / picture.side))
        if found and (best is None or found.certainty > best.certainty):
            best = found
        if best and best.certainty > CONVINCING:
            break
    return best


@remembered
def look_at(picture: Picture, scale: float) -> Survey | None:
    model = network("braille-survey")
    view = scaled(picture, scale)
    maps = model.maps(local_contrast(view.grey))
    presence = sigmoid(maps[0])
    on = presence > PRESENT
    if on.sum() < LEAST_PLACES:
        return None
    log_pitch, *waves = np.average(maps[1:-1, on], axis=1, weights=presence[on] ** 4)
    twice, four_times, lamp, twice_lamp = np.reshape(waves, (4, 2)) @ (1, 1j)
    # The rows and columns of dots give the angle closely but only to a quarter turn; the lines say which quarter.
    angle = np.angle(four_times) / 4
    if (twice * np.exp(-2j * angle)).real < 0:
        angle += np.pi / 2
    axis = np.angle(twice_lamp) / 2
    lead = (lamp * np.exp(-1j * axis)).real
    return Survey(
        view.in_picture(np.argwhere(on)[:, ::-1] * STRIDE),
        view.in_picture(np.argwhere(sigmoid(maps[-1]) > HIDDEN)[:, ::-1] * STRIDE),
        STRIDE / scale,
        float(np.sort(presence, axis=None)[-30:].mean()),
        float(np.exp(log_pitch) * model.settings["pitch"] / scale),
        float(angle),
        float(axis if lead > 0 else axis + np.pi),
        float(abs(lead)),
    )
