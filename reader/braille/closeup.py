"""Reading a picture that one line fills, down to a single cell, in dots that may be drawn by hand."""

from dataclasses import dataclass

import numpy as np

from reader.braille.cells import BLANK, CELLS
from reader.braille.fluency import fluency
from reader.reading import Symbol
from reader.sources.picture import Picture
from reader.vision.recogniser import Look, Transcript, recognise, symbols_along
from reader.vision.slots import Slot, readings
from reader.vision.strips import Band, cut, filling, normalised
from reader.vision.warps import Pyramid

MARGIN = 0.15  # heights
LOOKS = (Look(), Look(0.93, 0.02, 0.04), Look(1.07, -0.02, -0.04))
UPENDED = 2.2  # a picture so much higher than wide holds a line that runs up or down, and not one cell
LONGEST, SMALLEST = 50, 12  # the picture's length in heights, and its height in pixels
LEGIBLE = 0.5  # confidence of the usual cell; anything less is some other pattern
LANGUAGE = 0.5  # the weight of fluency; the network has learnt some of it already
PITCH, ROWS_SEEN = 8, 3.7  # pixels between dots when the margins are measured, and usual pitches to a picture
ROOM = 1.3  # pitches past the last dot, in which that of a further cell would begin
INK = 0.45  # of the strongest mark
UPRIGHT = 6.0  # log odds; whoever comes so close has mostly found the way up


@dataclass(frozen=True)
class CloseUp:
    cells: str  # with BLANK between words
    symbols: list[Symbol]
    chance: float  # that every cell is right, if the way up is
    evidence: float  # log odds, to be compared with the other way up
    level: float  # the cosine of its turn
    cut: list[str]  # the ends at which the next dot could be out of view


def close_ups(picture: Picture) -> list[CloseUp]:
    """The line as it reads each way up, the likelier first; or nothing."""
    width, height = picture.size
    band = filling(picture.size, 1j if height > UPENDED * width else 1)
    if min(width, height) < SMALLEST or band.length > LONGEST * band.cap:
        return []
    band, pyramid = band.widened(MARGIN, MARGIN), Pyramid(picture)
    ways = recognise("braille-closeup", pyramid, [band, band.flipped()], LOOKS)
    if ways[0].confidence < LEGIBLE and (band.along.real > 0.5 or ways[1].confidence < LEGIBLE):
        return []
    found = [one for seen in ways if (one := likeliest_line(seen, pyramid))]
    return sorted(found, key=lambda one: -one.evidence - UPRIGHT / 2 * one.level)


def likeliest_line(seen: Transcript, pyramid: Pyramid) -> CloseUp | None:
    rivals = [(texts, chance) for texts, chance in readings(seen.slots, 32) if cells_of(texts)]
    if not rivals:
        return None
    fluencies = np.array([fluency([cells_of(texts)]) for texts, _ in rivals])
    chances = np.array([chance for _, chance in rivals])
    odds = chances * np.exp(LANGUAGE * (fluencies - fluencies.max()))
    best = int(odds.argmax())
    cells, shares = cells_of(rivals[best][0]), odds / odds.sum() * chances.sum()
    slots = [
        Slot({text: max(slot.chances[text], float(shares[best]))}, slot.start, slot.end)
        for text, slot in zip(rivals[best][0], seen.slots, strict=True)
    ]
    symbols = [symbol for symbol in symbols_along(seen.band, slots, pyramid.picture.size) if symbol.text in CELLS]
    chance = sum(share for (texts, _), share in zip(rivals, shares, strict=True) if cells_of(texts) == cells)
    return CloseUp(
        cells,
        symbols,
        float(chance),
        float(np.log(chances[best]) + fluencies[best]),
        seen.band.along.real,
        cut_ends(pyramid, seen.band, cells),
    )


def cut_ends(pyramid: Pyramid, band: Band, cells: str) -> list[str]:
    """A cell that has lost a column is another cell, so only an empty margin shows that the line is whole."""
    view, there = pyramid.view_of(band.widened(-MARGIN, -MARGIN), PITCH * ROWS_SEEN)
    ink = normalised(cut(view.grey, there, round(PITCH * ROWS_SEEN), 0.7 * PITCH * ROWS_SEEN))
    inked = np.flatnonzero(np.abs(ink - np.median(ink, 1, keepdims=True)).max(0) > INK)
    rooms = (inked[0], ink.shape[1] - 1 - inked[-1]) if len(inked) else (0, 0)
    empty = not CELLS.index(cells[0]) & 0b000111, not CELLS.index(cells[-1]) & 0b111000  # their outer columns
    return [
        end for end, room, more in zip(("left", "right"), rooms, empty, strict=True) if room < PITCH * (ROOM + more)
    ]


def cells_of(texts: tuple[str, ...]) -> str:
    return BLANK.join("".join(texts).split())
