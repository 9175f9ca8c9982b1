"""Finding lines of writing, of any size and at any angle."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from reader.vision.arrays import Floats, pairs
from reader.vision.contrast import broad_contrast
from reader.vision.network import network, sigmoid
from reader.vision.order import groups
from reader.vision.strips import Band
from reader.vision.warps import Pyramid, View

STEP = 4  # pixels between the places of the maps
MARGIN = 16  # pixels added around the picture, so that a tight crop looks like any line
ON = 0.4  # probability of lying on a line
SHRINK = 2.6  # from one look to the next; the network knows sizes that differ by 8 times
TOO_SMALL = 10  # pixels; the look before this one saw such a line better
LAST_SIDE = 36  # pixels; in a smaller look no line is too large for the one before
LONG = 4.0  # heights; such a line's own shape gives its angle better than the network does
CERTAIN = 0.88  # presence
SAME = 0.5  # share of the smaller line that lies inside the larger


@dataclass(frozen=True)
class Found:
    band: Band  # in the picture; it runs to the right, and may be upside down
    presence: float
    fitness: float  # its presence, less for being far from the size that the network knows best
    marks: Floats = field(default_factory=lambda: np.zeros(0), compare=False)  # points along its middle, bent or not


def find_lines(pyramid: Pyramid, finest: float) -> list[Found]:
    """Every look's lines, from the scale `finest` down. One line may be found in two looks."""
    return pyramid.picture.once((find_lines, finest), lambda: look_from(pyramid, finest))


def look_from(pyramid: Pyramid, scale: float) -> list[Found]:
    found = look_at(pyramid.at(scale), pyramid.ground)
    while min(pyramid.picture.size) * scale >= LAST_SIDE:
        scale /= SHRINK
        lines = look_at(pyramid.at(scale), pyramid.ground)
        found += without_blocks([line for line in lines if line.band.cap * scale > TOO_SMALL], found)
    return found


def without_blocks(lines: list[Found], finer: list[Found]) -> list[Found]:
    """From afar, a block of small print looks like a large letter. A more certain find in a finer look tells."""
    certain = [(line.band.middle, line.band.cap, line.presence) for line in finer if line.presence > CERTAIN]
    if not certain:
        return lines
    middles, caps, presences = map(np.array, zip(*certain, strict=True))

    def is_block(band: Band, presence: float) -> bool:
        steps = (middles - band.middle) / band.along
        inside = (abs(steps.real) < band.length / 2) & (abs(steps.imag) < band.cap / 2)
        return int((inside & (caps < band.cap / 2.5) & (presences > presence)).sum()) >= (
            1 if presence < CERTAIN else 4
        )

    return [line for line in lines if not is_block(line.band, line.presence)]


def look_at(view: View, ground: int | None) -> list[Found]:
    model = network("line-finder")
    padded = np.pad(view.grey, MARGIN, "edge") if ground is None else np.pad(view.grey, MARGIN, constant_values=ground)
    coarse = model.maps(padded, contrast=broad_contrast)
    _, rows, columns = coarse.shape
    maps = coarse.reshape(-1, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2).reshape(-1, 2 * rows, 2 * columns)
    count, labels = cv2.connectedComponents((maps[0] > np.log(ON / (1 - ON))).astype(np.uint8))
    row, column = np.nonzero(labels)
    line, (heat, x, y, log_cap, cos, sin) = labels[row, column] - 1, maps[:, row, column]
    weights, points = sigmoid(heat), (column + x + 1j * (row + y)) * STEP - MARGIN * (1 + 1j)
    totals = np.bincount(line, weights)

    def mean(values: Floats) -> Floats:
        sums = np.zeros(count - 1, values.dtype)
        np.add.at(sums, line, values * weights)
        return sums / totals

    middles, caps = mean(points), np.exp(mean(log_cap)) * model.settings["best"]
    spread = mean((points - middles[line]) ** 2)  # a long line's points towards twice its angle
    trust = (np.sqrt(12 * abs(spread)) / caps / LONG) ** 4
    along = np.exp(0.5j * np.angle(trust * spread / (abs(spread) + 1e-9) + mean(cos + 1j * sin)))
    reach = ((points - middles[line]) / along[line]).real
    low, high = np.zeros((2, count - 1))
    np.minimum.at(low, line, reach)
    np.maximum.at(high, line, reach)
    ends = view.in_picture(
        pairs(np.concatenate([middles + along * (low - STEP / 2), middles + along * (high + STEP / 2)]))
    )
    starts, stops = (ends @ (1, 1j)).reshape(2, -1).tolist()
    presence = mean(weights)
    fitness = presence - 0.12 * np.log(caps / model.settings["best"]) ** 2
    zoom = 1 / view.scale
    members, places = groups(line), view.in_picture(pairs(points)) @ (1, 1j)
    return [
        Found(
            Band(starts[index], stops[index], float(caps[index]) * zoom),
            float(presence[index]),
            float(fitness[index]),
            places[members[index]],
        )
        for index in np.flatnonzero(totals * STEP**2 > 0.08 * caps**2).tolist()  # a speck is far smaller than a digit
    ]


def overlaps(bands: list[Band], band: Band) -> Floats:
    """For each of the bands, the share of it or of `band`, whichever is smaller, that the two have in common."""
    starts, ends = np.array([(one.start, one.end) for one in bands], complex).reshape(-1, 2).T
    caps = np.array([one.cap for one in bands])
    first, last = (np.stack([starts, ends]) - band.middle) / band.along
    run = last - first
    side = 0.5j * caps * run / abs(run)
    # Only the stretch that lies beside `band` counts: the far end of a long line is nowhere near it.
    limits = (np.array([[-0.5], [0.5]]) * (band.length + 2 * abs(side.real)) - first.real) / (run.real + 1e-9)
    beside = first + limits.clip(0, 1) * run
    corners = np.concatenate([beside + side, beside - side])
    shares = np.ones(len(bands))
    for places, half in ((corners.real, band.length / 2), (corners.imag, band.cap / 2)):
        shares *= (np.minimum(places.max(0), half) - np.maximum(places.min(0), -half)).clip(0)
    return shares / np.minimum(abs(ends - starts) * caps, band.length * band.cap)
