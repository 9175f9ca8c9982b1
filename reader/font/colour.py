"""Text that differs from its ground in hue alone, and so cannot be seen in grey."""

from dataclasses import replace

import cv2
import numpy as np

from reader.sources.picture import Picture
from reader.vision.warps import resized

SIDE, LEAST = 1100, 0.75  # of a square with about as many pixels as are searched, and the share of that which will do
HUE_STEP, GREY_SHARE = 45, 0.3  # levels between neighbouring pixels, and the share of that which grey may show
FEWEST = 60  # such steps: a short word's worth


def hidden_in_colour(picture: Picture) -> Picture | None:
    """The picture in the colour difference that shows most of what grey hides, if that is anything."""
    image = picture.rgb(LEAST * SIDE / picture.side)
    step = max(1, round(image.width / picture.size[0] * picture.side / SIDE))
    if image.width // step <= 2:
        return None
    small = resized(np.asarray(image), (image.width // step, max(1, image.height // step)))
    grey, *hues = cv2.split(cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb))
    shown = cv2.absdiff(grey[:, 2:], grey[:, :-2])
    steps = [cv2.absdiff(hue[:, 2:], hue[:, :-2]) for hue in hues]
    counts = [int((shown[strong] < GREY_SHARE * step[strong]).sum()) for step in steps for strong in [step > HUE_STEP]]
    if max(counts) < FEWEST:
        return None
    channel = "Cr" if counts[0] >= counts[1] else "Cb"
    plane = picture.rgb(2 * SIDE / picture.side).convert("YCbCr").getchannel(channel)
    return replace(picture, render=lambda mode, scale: plane, decoded=np.asarray(plane))
