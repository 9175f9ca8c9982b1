"""Finding the cells in a picture, once the survey has said where and how they lie."""

import math
from dataclasses import dataclass, replace

import numpy as np

from reader.braille.arrange import seen_as
from reader.braille.cells import HALF_TURN
from reader.braille.survey import Survey
from reader.sources.picture import Picture
from reader.vision.arrays import Floats
from reader.vision.contrast import local_contrast
from reader.vision.network import network
from reader.vision.spots import Spots, decode
from reader.vision.warps import View, rotation, scaled, straightened, transformed

MARGIN = 9  # dot pitches around what the survey saw: a line or three cells that it may have missed
SNAP = np.radians(3)  # a smaller slant is left in, since turning pixels blurs them
MOST_READ = 6e6  # pixels given to the spotter, which bounds its time: six full pages
MOST_SCALED = 60e6  # pixels of the whole picture at the spotter's scale
FAINTEST = 0.15  # presence; fainter spots are not even counted as doubts


@dataclass(frozen=True)
class Sheet:
    """The braille in a picture, level and at the spotter's scale."""

    view: View
    contrast: Floats
    light: float  # radians, in the view


def prepare(picture: Picture, survey: Survey) -> Sheet:
    pitch = network("braille-spotter").settings["pitch"]
    quarter = np.pi / 2 * round(survey.angle / (np.pi / 2))
    angle = quarter if abs(survey.angle - quarter) < SNAP else survey.angle
    spread = np.ptp(transformed(survey.places, rotation(-angle)), axis=0) + 2 * MARGIN * survey.pitch
    scale = min(
        pitch / survey.pitch, np.sqrt(MOST_READ / spread.prod()), np.sqrt(MOST_SCALED / math.prod(picture.size))
    )
    view = straightened(scaled(picture, scale), angle, survey.places, MARGIN * pitch)
    return Sheet(view, local_contrast(view.grey), survey.light - angle)


def spot(sheet: Sheet, sign: int, turned: bool = False) -> Spots:
    """The cells that are raised if the light is the sheet's times `sign`; with 0, under a light from the camera.

    `turned` shows the network the sheet upside down, where it makes other mistakes.
    """
    way = -1 if turned else 1
    gains = 1.0, way * sign * np.cos(sheet.light), way * sign * np.sin(sheet.light)
    spots = decode(network("braille-spotter").maps(sheet.contrast[::way, ::way], gains), FAINTEST)
    if turned:
        spots = seen_as(spots, HALF_TURN)
        spots = replace(spots, centres=spots.centres + sheet.contrast.shape[::-1] - 1)
    return spots
