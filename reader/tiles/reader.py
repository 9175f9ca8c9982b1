"""Reading one picture of tiles, from pixels to a hand."""

import os
from collections.abc import Callable, Container
from dataclasses import replace
from functools import cache, partial

import numpy as np

from reader.errors import MissingError
from reader.reading import Hand, Line, Symbol
from reader.sources.picture import Picture
from reader.tiles import doubts
from reader.tiles.alphabets import letter_odds
from reader.tiles.faces import LETTERS
from reader.tiles.grid import Grid, find_grid
from reader.tiles.tiles import CERTAIN, LEGIBLE, LIKELY, Tiles, find_tiles
from reader.vision.boxes import boxes_of, line_of

SYMBOLS = LETTERS + "?"
ASTRAY = 0.003  # the odds that a tile in a grid lies at another turn than the rest
MOSTLY = 0.75  # of a grid's letters face one way; otherwise they only happen to lie in rows
LIKELY_BLANK = 0.25  # probability of being a tile; a face with nothing on it gives little evidence
COVERED = 0.5  # probability


def reader(language: str = "en", words: str | os.PathLike[str] | None = None) -> Callable[[Picture], Hand]:
    @cache
    def word_list() -> Container[str] | None:
        from reader.solver.index import load_index
        from reader.solver.wordlists import word_list_for

        try:
            return load_index(word_list_for(language, words))
        except MissingError:  # the letters can be read without one
            return None

    if words:
        word_list()
    return partial(read_tiles, language=language, word_list=word_list)


def read_tiles(picture: Picture, language: str, word_list: Callable[[], Container[str] | None]) -> Hand:
    nothing = Hand(picture.source, picture.page, "tiles", (), (doubts.NO_TILES,))
    if not (found := find_tiles(picture)):
        return nothing
    tiles, faint, slivers = sorted_out(found, picture.size)
    if not tiles:
        return nothing
    tiles, grid = arranged(tiles)

    chances = np.column_stack([tiles.letters.sum(2) * letter_odds(language), tiles.blank])
    chances /= chances.sum(1, keepdims=True)
    best, second = np.argsort(-chances)[:, :2].T
    places = np.array(doubts.places(tiles.spots.centres, tiles.spots))
    boxes = boxes_of(tiles.spots.corners(), picture.size)
    symbols = [
        Symbol(SYMBOLS[index], box, round(float(chance), 3), str(place))
        for index, box, chance, place in zip(best, boxes, chances.max(1), places, strict=True)
    ]
    cut, covered = doubts.cut_off(tiles.spots, picture.size), tiles.covered > COVERED
    plain = np.flatnonzero(~cut & ~covered)
    unsettled = [
        *places[plain][tiles.spots.presence[plain] < CERTAIN - 0.05],
        *doubts.places(faint.spots.centres, tiles.spots),
    ]
    concerns = [
        *doubts.about_places(
            [*places[cut], *doubts.places(slivers.spots.centres, tiles.spots)], list(places[covered & ~cut]), unsettled
        ),
        *doubts.about_letters(
            [symbols[i] for i in plain], [SYMBOLS[i] for i in second[plain]], language, tiles.spots.sizes.mean()
        ),
    ]
    hand = Hand(picture.source, picture.page, "tiles", lines_of(symbols, grid), tuple(concerns))
    return with_words(hand, rows_of(symbols, grid), word_list) if grid else hand


def sorted_out(found: Tiles, picture_size: tuple[int, int]) -> tuple[Tiles, Tiles, Tiles]:
    """The tiles, the finds that may or may not be tiles, and those that the picture's edge leaves unreadable."""
    clear = found.lettered | (found.spots.presence > CERTAIN)
    # A board's empty squares look much like blanks. Away from a grid, a likeness to the other tiles is enough.
    if not clear.all() and find_grid(found.spots[found.lettered]):
        found = found[clear]
    presence = np.where(found.lettered, found.spots.presence, found.spots.presence > LIKELY_BLANK)
    found = replace(found, spots=replace(found.spots, presence=presence))[presence > 0]
    likely = found.spots.presence > LIKELY
    unread = doubts.cut_off(found.spots, picture_size) & (found.letters.sum(2).max(1) < LEGIBLE)
    return found[likely & ~unread], found[~likely & ~unread], found[likely & unread]


def arranged(tiles: Tiles) -> tuple[Tiles, Grid | None]:
    """The grid the right way up, and the tiles in its light: which way a letter faces tells N from Z and M from W."""
    grid = find_grid(tiles.spots)
    if not grid:
        return tiles, None
    quarters = np.round((np.angle(grid.across) - tiles.spots.angles[grid.members]) / (np.pi / 2)).astype(int)
    turns = (quarters[:, None] + np.arange(4)) % 4
    facing = np.take_along_axis(tiles.letters[grid.members].sum(1), turns, 1)
    way = int(np.log(facing + 0.02).sum(0).argmax())
    if (facing[:, way] >= 0.15 * facing.sum(1)).mean() < MOSTLY:
        return tiles, None
    letters = tiles.letters.copy()
    letters[grid.members] *= np.where(np.arange(4) == turns[:, way, None], 1, ASTRAY)[:, None]
    tiles = replace(tiles, letters=letters * (tiles.letters.sum((1, 2)) / (letters.sum((1, 2)) + 1e-30))[:, None, None])
    loose = np.setdiff1d(np.arange(len(tiles)), grid.members)
    return tiles[np.concatenate([grid.members, loose])], replace(grid.turned(way), members=np.arange(len(grid.members)))


def rows_of(symbols: list[Symbol], grid: Grid) -> tuple[str, ...]:
    rows = [["."] * (1 + int(grid.squares.real.max())) for _ in range(1 + int(grid.squares.imag.max()))]
    for member, square in zip(grid.members, grid.squares, strict=True):
        rows[int(square.imag)][int(square.real)] = symbols[member].text
    return tuple(map("".join, rows))


def lines_of(symbols: list[Symbol], grid: Grid | None) -> tuple[Line, ...]:
    rows: dict[float, list[Symbol]] = {}
    squares = grid.squares if grid else np.zeros(0)
    for member in np.lexsort((squares.real, squares.imag)):
        rows.setdefault(squares[member].imag, []).append(symbols[member])
    loose = sorted(symbols[len(squares) :], key=lambda tile: tile.text)
    return tuple(line_of("".join(tile.text for tile in row), row) for row in [*rows.values(), loose] if row)


def with_words(hand: Hand, rows: tuple[str, ...], word_list: Callable[[], Container[str] | None]) -> Hand:
    from reader.solver.grid import words_in

    words = words_in(rows)
    across, down = (tuple(word.word for word in words if word.direction == way) for way in ("across", "down"))
    known = word_list() if down else None  # one row is a rack, and spells nothing yet
    if known is None:
        return replace(hand, rows=rows, across=across, down=down)

    def spellable(word: str) -> bool:
        return word in known or ("?" in word and any(spellable(word.replace("?", letter, 1)) for letter in LETTERS))

    unknown = (word for word in dict.fromkeys(across + down) if word.count("?") < 3 and not spellable(word))
    return replace(hand, rows=rows, across=across, down=down, unknown_words=tuple(unknown))
