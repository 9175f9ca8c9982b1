"""Why a hand might be read wrong, and where the trouble lies."""

import numpy as np

from reader.reading import Symbol
from reader.sentences import listed
from reader.tiles.alphabets import alphabet
from reader.vision.arrays import Flags, Floats
from reader.vision.spots import Spots

NO_TILES = "No tiles found. Lay them face up on a plain table, and hold the camera level, about 40 centimetres above."
SURE_LETTER = 0.93  # probability
SURE_TWIN, TWINS = 0.985, {"M", "W"}  # in some fonts one is the other upturned, and the network is too hopeful
CUT = 0.12  # of a tile's side, past the picture's edge
SMALL = 16  # pixels to a tile's side in the picture itself
MOST_NAMED = 4  # more doubtful letters are only counted


def places(centres: Floats, among: Spots) -> list[str]:
    """In which ninth of the group of tiles each point lies."""
    low, high = among.centres.min(0), among.centres.max(0)
    third = np.maximum(high - low + among.sizes.mean(), 3 * among.sizes.mean()) / 3
    names = (("top left", "top", "top right"), ("left", "middle", "right"), ("bottom left", "bottom", "bottom right"))
    return [names[row][column] for column, row in ((centres - (low + high) / 2) / third + 1.5).clip(0, 2).astype(int)]


def cut_off(spots: Spots, picture_size: tuple[int, int]) -> Flags:
    corners, slack = spots.corners(), CUT * spots.sizes[:, :1, None]
    return np.asarray(((corners < -slack) | (corners > picture_size + slack)).any((1, 2)))


def at(where: list[str]) -> str:
    return listed(f"{'in' if place == 'middle' else 'at'} the {place}" for place in dict.fromkeys(where))


def about_places(cut: list[str], covered: list[str], faint: list[str]) -> list[str]:
    sentences = (
        (cut, "A tile {} is cut by the picture's edge. Move the camera back."),
        (covered, "A tile {} is partly covered. Spread the tiles out."),
        (faint, "Something {} may or may not be a tile. Spread the tiles on a plain table."),
    )
    return [sentence.format(at(where)) for where, sentence in sentences if where]


def about_letters(tiles: list[Symbol], rivals: list[str], language: str, size: float) -> list[str]:
    def name(letter: str) -> str:
        return "a blank" if letter == "?" else letter

    unclear = [
        (tile, rival)
        for tile, rival in zip(tiles, rivals, strict=True)
        if tile.confidence < (SURE_TWIN if {tile.text, rival} == TWINS else SURE_LETTER)
    ]
    advice = "Move the camera closer." if size < SMALL else "Hold the camera still, straight above the tiles."
    named = [
        f"The tile {at([tile.place or ''])} that reads as {name(tile.text)} may be {name(rival)}."
        for tile, rival in unclear
    ]
    if len(named) > MOST_NAMED:
        named = [f"{len(named)} tiles are hard to read."]
    foreign = [f"{tile.text} {at([tile.place or ''])}" for tile in tiles if tile.text not in alphabet(language) + "?"]
    return [
        *named[:-1],
        *(f"{sentence} {advice}" for sentence in named[-1:]),
        *([f"Language {language} has no such tile as {listed(foreign, 'or')}. Check --language."] if foreign else []),
    ]
