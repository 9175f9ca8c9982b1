"""Tiles and their faces, as the two networks see them."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from reader.sources.picture import Picture
from reader.tiles import faces
from reader.tiles.spotter import looks, spot, usual_size
from reader.vision.arrays import Flags, Floats, Ints
from reader.vision.network import network, sigmoid, softmax
from reader.vision.spots import Spots
from reader.vision.warps import scaled

MOST_SPOTS = 600  # the largest games have 288 tiles
LIKE_SIZE = 0.25  # logarithm of the ratio to the usual size; perspective accounts for so much
WEAKER = 9.5  # logit; no tile falls so far below the usual one of its set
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

    def __len__(self) -> int:
        return len(self.spots)

    def __getitem__(self, chosen: Ints | Flags) -> Self:
        return type(self)(*(values[chosen] for values in vars(self).values()))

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
    """Tiles of one set are alike. A find of another size, or an unclear and far weaker one, is something else."""
    certain, odds = tiles.certain_letters(), tiles.spots.logits[:, 0]
    size = abs(np.log(tiles.spots.sizes[:, 0] / np.median(tiles.spots.sizes[certain])))
    unclear = (tiles.blank < 0.5) & (tiles.letters.sum(2).max(1) < 0.98)
    odds = odds - unclear * max(0, np.median(odds[certain]) - WEAKER) - ((size - LIKE_SIZE).clip(0) / 0.12) ** 2
    tiles = replace(tiles, spots=replace(tiles.spots, presence=sigmoid(odds)))
    return tiles[tiles.spots.presence > POSSIBLE]


def read_faces(picture: Picture, spots: Spots) -> Tiles:
    """Each face is read at four turns, at each of which the network makes other mistakes."""
    scale = min(1.0, 1.2 * faces.TILE / usual_size(spots))
    view = scaled(picture.grey(scale), picture.size, scale)
    sides = spots.sizes[:, 0] * scale * np.exp(1j * spots.angles)
    places = zip(view.from_picture(spots.centres), sides, strict=True)
    crops = np.stack(
        [faces.standardised(faces.face_crop(view.grey, centre, side, 1j * side)) for centre, side in places]
    )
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
    )
