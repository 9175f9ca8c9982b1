"""Decoding a spotter's maps: heat, offset (2), log size (2), doubled angle (2), then the symbol's own channels."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from reader.vision.arrays import Flags, Floats, Ints
from reader.vision.network import STRIDE, sigmoid

SIZE_UNIT = 24.0  # pixels; sizes are predicted as logarithms relative to this
MOST_OVERLAP = 0.18  # intersection over union; two symbols cannot lie in one place
SAME_CENTRE = 0.4 * STRIDE  # pixels; neighbouring places whose centres are this close speak of one symbol
SAME_SYMBOL = 0.6 * STRIDE  # pixels; the same for two readings
AROUND = np.array([(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)])


@dataclass(frozen=True)
class Spots:
    """Found symbols, one to a row of each array."""

    centres: Floats
    sizes: Floats  # width and height
    angles: Floats  # radians clockwise, within a quarter turn of level
    presence: Floats  # the probability that a symbol is there
    logits: Floats  # which symbol it is

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: Ints | Flags) -> Self:
        return type(self)(*(values[chosen] for values in vars(self).values()))

    def confidences(self) -> Floats:
        """The probability that each symbol is there, and that every one of its logits has the right sign."""
        return self.presence * sigmoid(np.abs(self.logits)).prod(1)

    def along_lines(self) -> Floats:
        """How far each symbol lies in the direction that most lines run."""
        slope = np.median(self.angles)
        return self.centres @ (np.cos(slope), np.sin(slope))

    def nearest(self, points: Floats) -> tuple[Ints, Floats]:
        """For each point, the index of the nearest symbol and the distance to its centre."""
        matches = (
            cv2.BFMatcher().match(points.astype(np.float32), self.centres.astype(np.float32)) if len(points) else ()
        )
        return np.array([match.trainIdx for match in matches]), np.array([match.distance for match in matches])

    def corners(self) -> Floats:
        """Four points for each symbol."""
        half = self.sizes[:, None] / 2 * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        turned = (half @ (1, 1j)) * np.exp(1j * self.angles)[:, None]
        return self.centres[:, None] + np.stack([turned.real, turned.imag], -1)


def decode(maps: Floats, least_presence: float, most_overlap: float = MOST_OVERLAP) -> Spots:
    """The symbols at the peaks of the heat map. The places around a peak vote on its values, by their heat."""
    rows, columns = np.indices(maps.shape[1:], np.float32)
    values = maps.transpose(1, 2, 0).copy()
    values[..., 0] = sigmoid(values[..., 0])
    values[..., 1:3] = (values[..., 1:3] + np.stack([columns, rows], -1)) * STRIDE
    values[..., 3:5] = np.exp(values[..., 3:5].clip(-3, 3)) * SIZE_UNIT

    places = np.argwhere(values[..., 0] > least_presence)
    hot = values[*places.T]
    kept = strongest(hot[:, 1:3], hot[:, 3:5], hot[:, 0], most_overlap)

    around = (places[kept, None] + AROUND).clip(0, np.array(values.shape[:2]) - 1)
    voters = values[around[..., 0], around[..., 1]]
    agreeing = np.linalg.norm(voters[..., 1:3] - hot[kept, None, 1:3], axis=2) < SAME_CENTRE
    weights = (voters[..., 0] * agreeing)[..., None]
    mean = (voters * weights).sum(1) / weights.sum(1)
    return Spots(mean[:, 1:3], mean[:, 3:5], np.arctan2(mean[:, 6], mean[:, 5]) / 2, hot[kept, 0], mean[:, 7:])


def merged(readings: list[Spots]) -> Spots:
    """Several readings of one view as one: in each place, the symbol that was seen most clearly."""
    spots = joined(readings)
    return spots[strongest(spots.centres, spots.sizes, spots.confidences())]


def averaged(first: Spots, second: Spots) -> Spots:
    """Two equally good readings of one view as one. A symbol that only one of them saw is half as likely."""
    both = joined([first, second])
    if not len(both):
        return both
    leaders = both[strongest(both.centres, both.sizes, both.presence)]
    leader, distances = leaders.nearest(both.centres)
    weights = both.presence * (distances < SAME_SYMBOL)
    total = np.bincount(leader, weights)
    logits = np.stack([np.bincount(leader, weights * column) / total for column in both.logits.T], 1)
    return replace(leaders, presence=np.minimum(total / 2, 1), logits=logits)


def joined(readings: list[Spots]) -> Spots:
    return Spots(*map(np.concatenate, zip(*(vars(reading).values() for reading in readings), strict=True)))


def strongest(centres: Floats, sizes: Floats, scores: Floats, most_overlap: float = MOST_OVERLAP) -> Ints:
    """The indices of the boxes that no better box overlaps."""
    boxes = np.hstack([centres - sizes / 2, sizes])
    return np.array(cv2.dnn.NMSBoxes(boxes.tolist(), scores.tolist(), 0, most_overlap), int)
