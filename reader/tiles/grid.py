"""The squares of tiles that lie in rows and columns, on a table or a board, seen from any side."""

from dataclasses import dataclass

import numpy as np

from reader.vision.arrays import Floats, Ints
from reader.vision.spots import Spots

# Lengths are in tiles.
NEXT = (0.72, 1.45)  # along a row or column, to a neighbour
ASIDE = 0.28  # across it
OFF_SQUARE = 0.33  # between a tile and the square that its neighbours predict
REACH = 5.0  # to the nearest tile of the grid
ASKEW = np.radians(16)  # between neighbours' angles
STIFFNESS = (0, 0.3, 0.3, 30, 30, 30)  # of the fitted squares: their place, their steps, and perspective
FEWEST, LEAST_SHARE = 3, 0.6  # tiles that touch others squarely: as a count, and as a share of all


@dataclass(frozen=True)
class Grid:
    members: Ints  # indices of the tiles
    squares: Floats  # for each of them, column + i * row
    across: Floats  # for each of them, the step to the next column in the picture

    def turned(self, quarters: int) -> "Grid":
        """With its rows running so many quarter turns further clockwise."""
        squares = np.round(self.squares / 1j**quarters)
        return Grid(self.members, squares - complex(squares.real.min(), squares.imag.min()), self.across * 1j**quarters)


def find_grid(spots: Spots) -> Grid | None:
    """Grows from the best-connected tile. Each new tile gets its square from those nearest to it."""
    points, sides = spots.centres @ (1, 1j), spots.sizes[:, 0] * np.exp(1j * spots.angles)
    steps = (points - points[:, None]) / sides[:, None]
    further, nearer = np.maximum(abs(steps.real), abs(steps.imag)), np.minimum(abs(steps.real), abs(steps.imag))
    aligned = abs(np.angle((sides / sides[:, None]) ** 4)) < 4 * ASKEW
    touching = aligned & (further > NEXT[0]) & (further < NEXT[1]) & (nearer < ASIDE)
    needed = max(FEWEST, LEAST_SHARE * len(spots))
    if touching.any(1).sum() < needed:
        return None
    seed = int((touching @ touching.sum(1)).argmax())
    members, squares, across = [seed], [0j], [sides[seed]]
    distances, waiting = abs(steps[seed]), np.arange(len(spots)) != seed
    while waiting.any() and distances[waiting].min() < REACH:
        tile = int(np.where(waiting, distances, np.inf).argmin())
        waiting[tile] = False
        nearest = int(abs(steps[tile, members]).argmin())
        place = predicted(points[members] - points[tile], np.array(squares), across[nearest])
        square = complex(round(place.real), round(place.imag))
        if aligned[tile, members[nearest]] and abs(place - square) < OFF_SQUARE * 1.3 and square not in squares:
            members.append(tile)
            squares.append(square)
            across.append(sides[tile] * 1j ** round(np.angle(across[nearest] / sides[tile]) / (np.pi / 2)))
            distances = np.minimum(distances, abs(steps[tile]))
    joined = touching[np.ix_(members, members)].any(1)  # one that touches no other lies loose
    if joined.sum() < needed:
        return None
    return Grid(np.array(members)[joined], np.array(squares)[joined], np.array(across)[joined])


def predicted(points: Floats, squares: Floats, across: complex) -> complex:
    """The square at the origin, by a surface fitted to the nearest tiles. It leans on the tiles' own size and angle."""
    local = points / (1.06 * across)
    weights = 1 / (1 + abs(local) ** 2)
    weights /= weights.max()
    x, y = local.real, local.imag
    terms = np.column_stack([np.ones(len(local)), x, y, x * x, x * y, y * y])
    weighted = terms.T * weights
    return complex(np.linalg.solve(weighted @ terms + np.diag(STIFFNESS), weighted @ (squares - local))[0])
