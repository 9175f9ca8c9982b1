"""Tiles and their faces, as the two networks see them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from reader.sources.picture import Picture
from reader.tiles import faces
from reader.tiles.spotter import looks, spot, usual_size
from reader.vision.arrays import Flags, Floats, Grey, Ints
from reader.vision.network import network, sigmoid, softmax
from reader.vision.spots import Spots
from reader.vision.warps import scaled

MOST_SPOTS = 600  # the largest games have 288 tiles
NEIGHBOURS = 3
SPREADS = (0.12, 0.3, 0.2, 0.05)  # within a set, of log size and of the three shades
ALIKE = 5.5  # logit for a find that bears a clear letter and is just like its neighbours
MOST_UNLIKE = (9, 2, 4, 4)  # logits against one, in each of those respects; a shadow may lie on it
SIDE_FACE, SIDE_ODDS = 0.9, 5.0  # sides between two middles, and the logit against the weaker find if it is less
POSSIBLE, LIKELY, CERTAIN = 0.15, 0.5, 0.95  # probabilities of being a tile
LEGIBLE = 0.9  # probability of one letter; what only looks like a tile seldom bears a clear one
TINY = 9  # pixels to a side in the picture itself; anything smaller is print
CONVINCING = 4  # certain letters; a look that finds fewer is followed by others


@dataclass(frozen=True)
class Tiles:
    """One to a row of each array."""

    spots: Spots  # their presence, and their one logit, are the two networks' joint opinion
    letters: Floats  # for each letter and each quarter turn from the spot's angle, its probability
    blank: Floats
    covered: Floats
    shades: Floats

    def __len__(self) -> int:
        return len(self.spots)

    def __getitem__(self, chosen: Ints | Flags) -> Self:
        return type(self)(*(values[chosen] for values in vars(self).values()))

    @property
    def lettered(self) -> Flags:
        return self.blank < LIKELY

    def certain_letters(self) -> Flags:
        return (
            (self.spots.presence > CERTAIN)
            & (self.letters.sum(2).max(1, initial=0) > LEGIBLE)
            & (self.spots.sizes[:, 0] > TINY)
        )


def find_tiles(picture: Picture) -> Tiles | None:
    """The look that shows most letters."""
    best = None
    for scale in looks(picture):
        spots = spot(picture, scale)
        if (spots.presence > LIKELY).any():
            tiles = read_faces(picture, spots[np.argsort(-spots.presence)[:MOST_SPOTS]])
            certain = tiles.certain_letters().sum()
            if certain > max(0.4 * (tiles.spots.presence > LIKELY).sum(), best.certain_letters().sum() if best else 0):
                best = tiles
        if best and best.certain_letters().sum() >= CONVINCING:
            break
    if best is None:
        return None
    return of_one_set(best)


def of_one_set(tiles: Tiles) -> Tiles:
    """Tiles of one set are alike in size and shades. That speaks for a doubtful find, or against it."""
    certain, odds = np.flatnonzero(tiles.certain_letters()), tiles.spots.logits[:, 0]
    points, sizes = tiles.spots.centres @ (1, 1j), tiles.spots.sizes[:, 0]
    distances = abs(points[:, None] - points[certain]) / sizes[certain]
    distances[certain, np.arange(len(certain))] = np.inf
    if len(certain) > NEIGHBOURS:  # light and perspective change across a table, so each is compared with those nearest
        looks = np.column_stack([np.log(sizes), tiles.shades])
        usual = np.median(looks[certain[distances.argsort(1)[:, :NEIGHBOURS]]], axis=1)
        unlike = ((looks - usual) / SPREADS) ** 2
        unlike[:, 2] *= tiles.lettered
        clear = tiles.letters.sum(2).max(1)
        odds = odds + ALIKE * clear**10 - unlike.clip(0, MOST_UNLIKE).sum(1)
    # A die's side lies closer to its top than tiles lie to each other, unless they are seen at a slant.
    side = ((distances < SIDE_FACE) & (odds[certain] > odds[:, None] + 3)).any(1) & (tiles.covered < 0.3)
    tiles = replace(tiles, spots=replace(tiles.spots, presence=sigmoid(odds - SIDE_ODDS * side)))
    return tiles[tiles.spots.presence > POSSIBLE]


def shades_of(crops: Grey) -> Floats:
    """For each face: the logarithm of its ground's shade, its ink's contrast, and how uneven the ground is."""
    darkest, low, ground, high, lightest = (
        np.percentile(crops[:, 12:-12, 12:-12], (3, 38, 55, 68, 97), axis=(1, 2)) + 10
    )
    ink = np.where(ground - darkest > lightest - ground, darkest, lightest)
    uneven = np.minimum(ground - low, high - ground) / np.maximum(ground, ink)
    return np.column_stack([np.log(ground), (ground - ink) / np.maximum(ground, ink), uneven])


def read_faces(picture: Picture, spots: Spots) -> Tiles:
    """Each face is read at four turns, at each of which the network makes other mistakes."""
    scale = min(1.0, 1.2 * faces.TILE / usual_size(spots))
    view = scaled(picture, scale)
    sides = spots.sizes[:, 0] * scale * np.exp(1j * spots.angles)
    places = zip(view.from_picture(spots.centres), sides, strict=True)
    greys = np.stack([faces.face_crop(view.grey, centre, side, 1j * side) for centre, side in places])
    crops = np.stack([faces.standardised(grey) for grey in greys])
    logits = np.zeros((len(spots), faces.COVERED + 1), np.float32)
    for turn in range(4):
        seen = network("tile-face").run(np.rot90(crops, turn, (1, 2))[:, None].copy())[:, :, 0, 0]
        letters = np.roll(seen[:, : faces.BLANK].reshape(len(spots), -1, 4), turn, 2)
        logits += np.hstack([letters.reshape(len(spots), -1), seen[:, faces.BLANK :]]) / 4
    chances = softmax(logits[:, : faces.NO_TILE])
    # The face network has learnt from the spotter's mistakes, so its odds of a tile count for more.
    by_face = np.logaddexp.reduce(logits[:, : faces.NO_TILE], 1) - logits[:, faces.NO_TILE]
    by_spot = np.log(spots.presence / (1.001 - spots.presence))
    odds = 0.5 * by_spot + 0.9 * by_face - 2
    return Tiles(
        Spots(spots.centres, spots.sizes, spots.angles, sigmoid(odds), odds[:, None]),
        chances[:, : faces.BLANK].reshape(len(spots), -1, 4),
        chances[:, faces.BLANK],
        sigmoid(logits[:, faces.COVERED]),
        shades_of(greys),
    )
