"""Each kind's own first look says whether it is there. The picture remembers the looks, so the winner's is free."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from reader.api import OPTIONS_OF, Kind, picture_reader
from reader.auto.glance import glance
from reader.braille import survey
from reader.braille.cells import CELLS
from reader.digits import lines
from reader.digits.numbers import numbers_in
from reader.reading import Reading
from reader.sources.picture import Picture
from reader.tiles import spotter, tiles
from reader.vision.warps import Pyramid

NOTHING = "Nothing found to read. Hold the camera still, about 30 centimetres from the thing, or name the kind."
PAGE_CERTAINTY, CLEAR_CELL = 0.97, 0.85  # probabilities
POSSIBLE = 0.03  # probability, at a glance; a less likely kind is tried only when the others find nothing
RINGS = re.compile(r"[0OoQ8°•·.,:%A^ ]+")  # what drawn braille dots, rings and triangles are taken for
FEWEST_DOTS = 3
PAGE = 150  # places on the survey's map: a few lines of braille, which nothing else resembles
TILE_LOOKS = 2  # the usual one and the close-up, without which large letters pass for digits
FACES, CLEAR_FACES = 5, 3  # tiles that are looked at, and how many of them must bear a clear letter
LINES = 5  # the largest, which are read
MAIN = 0.7  # of the largest line's height; a number that large is what the picture is of
LEGIBLE = 0.8  # a line's confidence


def reader(language: str = "en") -> Callable[[Picture], Reading]:
    @cache
    def reader_of(kind: Kind) -> Callable[[Picture], Reading]:
        return picture_reader(kind, language=language) if "language" in OPTIONS_OF[kind] else picture_reader(kind)

    def read(picture: Picture) -> Reading:
        """The first guess that reads convincingly, or else the first that gives anything."""
        tried: dict[Kind, Reading] = {}
        for kind in guesses(picture):
            if kind not in tried:
                tried[kind] = reader_of(kind)(picture)
                if convincing(tried[kind]):
                    return tried[kind]
        found = (reading for reading in tried.values() if reading.lines)
        return next(found, Reading(picture.source, picture.page, "auto", (), (NOTHING,)))

    return read


def convincing(reading: Reading) -> bool:
    """Rivets, bricks and the dots of a display can pass for a few faint cells."""
    symbols = reading.symbols
    if reading.kind == "braille":
        clear = [symbol for symbol in symbols if symbol.confidence > CLEAR_CELL]
        dots = sum(CELLS.index(symbol.text).bit_count() for symbol in clear)
        return len(clear) >= 0.6 * len(symbols) and dots >= FEWEST_DOTS
    return bool(symbols)


def guesses(picture: Picture) -> Iterator[Kind]:
    """The kinds to try, in order."""
    chances = glance(picture)
    if chances["tiles"] > POSSIBLE and any(
        shows_tiles(picture, scale) for scale in spotter.looks(picture)[:TILE_LOOKS]
    ):
        yield "tiles"
    dots = survey.look_at(picture, survey.looks(picture)[0]) if chances["braille"] > POSSIBLE else None
    if dots and dots.certainty > PAGE_CERTAINTY and len(dots.places) > PAGE:
        yield "braille"
    writing = kind_of_writing(Pyramid(picture))
    if dots and dots.certainty > survey.CONVINCING and writing != "digits":
        yield "braille"
    if writing:
        yield writing
    yield from ("tiles", "braille", "digits", "font")


def shows_tiles(picture: Picture, scale: float) -> bool:
    spots = spotter.look_at(picture, scale)
    if (spots.presence > tiles.LIKELY).sum() >= CLEAR_FACES:
        spots = spotter.spot(picture, scale)
    likely = spots[(-spots.presence).argsort()[: min(FACES, (spots.presence > tiles.LIKELY).sum())]]
    return len(likely) >= CLEAR_FACES and bool(tiles.read_faces(picture, likely).certain_letters().sum() >= CLEAR_FACES)


def kind_of_writing(pyramid: Pyramid) -> Kind | None:
    """Digits if a display is in view, or if the largest writing is mostly one number."""
    found = lines.split_lines(pyramid)[0][:LINES]
    seen = lines.upright(pyramid, [replace(line, band=line.band.beginning(12)) for line in found])
    seen = [line for line in seen if line.transcript.confidence > LEGIBLE]
    if not seen:
        return None
    if any(line.transcript.display > 2 and len(line.transcript.text) > 1 for line in seen):
        return "digits"
    if all(RINGS.fullmatch(line.transcript.text) for line in seen):
        return None
    largest = max(line.found.band.cap for line in seen)
    main = [line.transcript.text for line in seen if line.found.band.cap > MAIN * largest]
    numeric = sum(map(is_bare_number, main))
    return "digits" if 3 * numeric >= len(main) else "font"


def is_bare_number(text: str) -> bool:
    """Read as digits, a price or a dose would lose its sign or its unit."""
    numbers = numbers_in(text, False)
    if any(number.unit for number in numbers) or set(text) & set("£$€¥%"):
        return False
    return len(text) < 12 and sum(len(number.text) for number in numbers) > 0.4 * len(text)
