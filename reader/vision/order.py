"""Reading order: symbols into lines, on pages that are skewed, curved or seen in perspective."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reader.vision.arrays import Floats, Ints
from reader.vision.neighbours import stripes
from reader.vision.spots import Spots

# Lengths are in symbol heights.
REACH = 3.0  # along a line: past one space to the next word
DRIFT = 0.35  # across a line, between neighbours
SAME_LINE = 0.55  # across a line, once the page is flattened; lines are at least 1.2 apart
STIFFNESS = 0.003  # of the page's fitted shape: keeps it flat where few symbols hold it
# The powers of x and of y in each term of that shape.
ACROSS, DOWN = np.array([(x, y) for x in range(1, 6) for y in range(3 if x < 4 else 2)]).T


@dataclass(frozen=True)
class Layout:
    lines: list[Ints]  # indices of the symbols, from top to bottom and from left to right
    levels: Floats  # how far down the flattened page each line lies, in pixels


def reading_order(spots: Spots) -> Layout:
    """Chain neighbours, bend a page to fit the chains, and join the chains that lie level on it."""
    if not len(spots):
        return Layout([], np.zeros(0))
    chain = chains(spots)
    level = flattener(spots, chain)(spots.centres)
    members = sorted(groups(chain), key=lambda indices: level[indices].mean())
    lines = [members[0]]
    for indices in members[1:]:
        apart = level[indices].mean() - level[lines[-1]].mean()
        if apart < SAME_LINE * spots.sizes[indices, 1].mean():
            lines[-1] = np.concatenate([lines[-1], indices])
        else:
            lines.append(indices)
    lines = [line[np.argsort(spots.centres[line, 0])] for line in lines]
    return Layout(lines, np.array([level[line].mean() for line in lines]))


def chains(spots: Spots) -> Ints:
    """For each symbol, the index of the last one in its run of close neighbours."""
    points, turn, heights = spots.centres @ (1, 1j), np.exp(-1j * spots.angles), spots.sizes[:, 1]
    following = np.arange(len(spots))
    rise = (heights * (REACH * abs(turn.imag) + DRIFT)).max()
    for these, others in stripes(points.imag, points.imag, rise):
        steps = (points[others] - points[these, None]) * (turn[these] / heights[these])[:, None]
        ahead = (points.real[others] > points.real[these, None]) & (steps.real < REACH) & (np.abs(steps.imag) < DRIFT)
        nearest = np.where(ahead, steps.real, np.inf).argmin(1)
        following[these] = np.where(ahead.any(1), others[nearest], these)
    while (following != following[following]).any():
        following = following[following]
    return following


def groups(labels: Ints) -> list[Ints]:
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def flattener(spots: Spots, chain: Ints) -> Callable[[Floats], Floats]:
    """A function from points to their heights on the page, less the smooth bend that best makes every chain level."""
    middle = (spots.centres.min(0) + spots.centres.max(0)) / 2
    extent = np.ptp(spots.centres, axis=0) / 2 + 4 * spots.sizes[:, 1].mean()

    def terms(points: Floats) -> Floats:
        x, y = ((points - middle) / extent).T
        return np.vander(x, 6, increasing=True)[:, ACROSS] * np.vander(y, 3, increasing=True)[:, DOWN]

    table = np.column_stack([terms(spots.centres), spots.centres[:, 1]])
    sums = np.zeros_like(table)
    np.add.at(sums, chain, table)
    within = table - sums[chain] / np.bincount(chain)[chain, None]
    shapes, rises = within[:, :-1], within[:, -1]
    bend = np.linalg.solve(shapes.T @ shapes + STIFFNESS * np.eye(len(ACROSS)), shapes.T @ rises)
    return lambda points: points[:, 1] - terms(points) @ bend
