"""Decoding a spotter's maps: heat, offset (2), log size (2), doubled angle (2), then the symbol's own channels."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from reader.vision.arrays import Flags, Floats, Ints, pairs
from reader.vision.neighbours import nearest, strongest
from reader.vision.network import STRIDE, sigmoid

SIZE_UNIT = 24.0  # pixels; sizes are predicted as logarithms relative to this
PRESENT = 0.5  # presence from which a spot is a symbol
MOST_OVERLAP = 0.18  # intersection over union; two symbols cannot lie in one place
SAME_CENTRE = 0.4 * STRIDE  # pixels; neighbouring places whose centres are this close speak of one symbol
SAME_SYMBOL = 0.6 * STRIDE  # pixels; the same for two readings
AROUND = np.array([(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)])
OWN = len(AROUND) // 2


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

    def corners(self) -> Floats:
        """Four points for each symbol."""
        half = self.sizes[:, None] / 2 * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        turned = (half @ (1, 1j)) * np.exp(1j * self.angles)[:, None]
        return self.centres[:, None] + np.stack([turned.real, turned.imag], -1)


def decode(maps: Floats, least_presence: float, most_overlap: float = MOST_OVERLAP) -> Spots:
    """The symbols at the peaks of the heat map. The places around a peak vote on its values, by their heat."""
    heat = sigmoid(maps[0])
    hot = np.argwhere(heat > least_presence)
    rows, columns = (hot[:, None] + AROUND).clip(0, np.array(heat.shape) - 1).transpose(2, 0, 1)
    points = (columns + maps[1, rows, columns] + 1j * (rows + maps[2, rows, columns])) * STRIDE
    votes = heat[rows, columns] * (abs(points - points[:, OWN, None]) < SAME_CENTRE)
    peaks = votes[:, OWN] == votes.max(1)
    points, votes, rest = points[peaks], votes[peaks], maps[3:, rows[peaks], columns[peaks]].transpose(1, 2, 0)
    rest[..., :2] = np.exp(rest[..., :2].clip(-3, 3)) * SIZE_UNIT

    shares = votes / votes.sum(1, keepdims=True)
    centres, mean = pairs((points * shares).sum(1)).astype(float), (rest * shares[..., None]).sum(1)
    spots = Spots(centres, mean[:, :2], np.arctan2(mean[:, 3], mean[:, 2]) / 2, votes[:, OWN], mean[:, 4:])
    return spots[strongest(spots.centres, spots.sizes, spots.presence, most_overlap)]


def merged(readings: list[Spots]) -> Spots:
    """Several readings of one view as one: in each place, the symbol that was seen most clearly."""
    spots = joined(readings)
    return spots[strongest(spots.centres, spots.sizes, spots.confidences(), MOST_OVERLAP)]


def averaged(first: Spots, second: Spots) -> Spots:
    """Two equally good readings of one view as one. A symbol that only one of them saw is half as likely."""
    both = joined([first, second])
    if not len(both):
        return both
    leaders = both[strongest(both.centres, both.sizes, both.presence, MOST_OVERLAP)]
    leader, distances = nearest(both.centres, leaders.centres, SAME_SYMBOL)
    weights = both.presence * (distances < SAME_SYMBOL)
    total = np.bincount(leader, weights)
    logits = np.stack([np.bincount(leader, weights * column) / total for column in both.logits.T], 1)
    return replace(leaders, presence=np.minimum(total / 2, 1), logits=logits)


def joined(readings: list[Spots]) -> Spots:
    return Spots(*map(np.concatenate, zip(*(vars(reading).values() for reading in readings), strict=True)))
