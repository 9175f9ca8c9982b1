"""LED displays light their digits in turn, faster than the eye. One frame may show only some of them."""

from collections.abc import Sequence

import cv2
import numpy as np

from reader.sources.frames import Colour
from reader.vision.arrays import Floats, Grey
from reader.vision.warps import resized

THUMBNAIL = 320  # pixels along the long side; enough to show a digit's strokes
SURROUNDINGS = 85  # percentile of brightness; frames are aligned by what is darker, since the lights come and go
STROKE = 21  # thumbnail pixels; a lit segment is thinner
PITCH_DARK = 20  # level of brightness; surroundings under it show nothing to align by
LEAST_MATCH = 0.1  # peak of the phase correlation; noise alone stays under it
SLACK = 5  # thumbnail pixels; a light that has only moved within such a square has not gone out
BLINK = 70  # levels of brightness between a lit segment and a dark one
OFF = 0.5  # of its brightness when lit, at most; motion blur dims a highlight by less
LEAST_BLINKING = 8  # thumbnail pixels; about one segment of a small digit


class Burst:
    """Frames that follow each other closely, laid on top of the last one."""

    def __init__(self, frames: Sequence[Colour]) -> None:
        self._frames = [frame for frame in frames if frame.shape == frames[-1].shape]
        self._step = max(1, max(frames[-1].shape) // THUMBNAIL)
        self._small = [brightness(frame, self._step) for frame in self._frames]
        ceiling = float(np.percentile(self._small[-1], SURROUNDINGS))
        *earlier, last = (surroundings(small, max(ceiling, PITCH_DARK)) for small in self._small)
        # With only the lights to go by, a long shift is one digit taken for its neighbour.
        furthest = SLACK if ceiling < PITCH_DARK else THUMBNAIL
        self._shifts = [*(shift_between(one, last, furthest) for one in earlier), np.zeros(2)]

    def flickers(self) -> bool:
        """Whether something is lit, goes out, and is lit again. A number that changes does not come back."""
        lights = [moved(small, shift) for small, shift in zip(self._small, self._shifts, strict=True)]
        rim = SLACK + int(np.abs(self._shifts).max())  # not every frame has seen it
        for index in range(1, len(lights) - 1):
            lit = np.minimum(np.max(lights[:index], 0), np.max(lights[index + 1 :], 0))
            between = cv2.dilate(lights[index], np.ones((SLACK, SLACK), np.uint8))
            blinking = (cv2.subtract(lit, between) > BLINK) & (between < OFF * lit)
            if np.count_nonzero(blinking[rim:-rim, rim:-rim]) >= LEAST_BLINKING:
                return True
        return False

    def all_lit(self) -> Colour:
        """Each pixel at its brightest."""
        pairs = zip(self._frames, self._shifts, strict=True)
        return np.max([moved(frame, shift * self._step) for frame, shift in pairs], 0)


def brightness(frame: Colour, step: int) -> Grey:
    """Of the brightest colour, as a red LED is dim in grey."""
    size = max(2, frame.shape[1] // step), max(2, frame.shape[0] // step)
    blue, green, red = cv2.split(resized(frame, size))
    return cv2.max(cv2.max(blue, green), red)


def surroundings(small: Grey, ceiling: float) -> Floats:
    """Without bright strokes: on a panel that is darker than the room, the ceiling alone would leave them in."""
    unlit = cv2.morphologyEx(small, cv2.MORPH_OPEN, np.ones((STROKE, STROKE), np.uint8))
    return np.minimum(np.where(cv2.subtract(small, unlit) > BLINK / 2, unlit, small), ceiling).astype(np.float32)


def shift_between(earlier: Floats, later: Floats, furthest: float) -> Floats:
    window = cv2.createHanningWindow(later.shape[::-1], cv2.CV_32F)
    shift, match = cv2.phaseCorrelate((earlier - earlier.mean()) * window, (later - later.mean()) * window)
    if match < LEAST_MATCH or np.linalg.norm(shift) > furthest:
        return np.zeros(2)
    # What is left of the lights can still match best. A true shift fits the rest of the frame too.
    still, shifted = (cv2.norm(one, later, cv2.NORM_L1) for one in (earlier, moved(earlier, np.array(shift))))
    return np.array(shift) if shifted < still else np.zeros(2)


def moved(frame: Colour, shift: Floats) -> Colour:
    return cv2.warpAffine(
        frame, np.column_stack([np.eye(2), shift]), frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
    )
