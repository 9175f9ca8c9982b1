"""The lines of text in a picture, each the right way up."""

from dataclasses import dataclass, replace

import numpy as np

from reader.vision.finder import SAME, Found, find_lines, overlaps
from reader.vision.recogniser import Look, Transcript, recognise
from reader.vision.strips import Band, filling
from reader.vision.warps import Pyramid

FINEST = 2100  # the side of a square with as many pixels as the first look, at most
SNIP, ENLARGEMENT = 500, 1.5  # a picture up to this side is looked at larger, since screen text is tiny
MARGIN = 0.6  # heights before and after a line
WORD_GAP = 1.5  # heights; pieces that are closer are one line
SAMPLE = 6  # lines from which the way up is judged
LEVEL = 2.0  # logit; most pictures are the right way up
CLEAR, FAIR = 0.995, 0.8  # of a line's least sure slot: it needs no second look; it needs no second network
LEGIBLE = 0.62  # a line's confidence times its presence; anything less is a pattern, and no text
LOOKS = (Look(), Look(0.92, 0.04, 0.1), Look(1.08, -0.04, -0.1))


@dataclass(frozen=True)
class Piece:
    """A line, or a table's cell."""

    band: Band  # without margins
    presence: float
    transcript: Transcript

    @property
    def weakest(self) -> float:
        return min((slot.confidence for slot in self.transcript.slots), default=0.0)


def pieces_in(pyramid: Pyramid) -> list[Piece]:
    picture = pyramid.picture
    found = find_lines(pyramid, ENLARGEMENT if picture.side < SNIP else min(1.0, FINEST / picture.side))
    whole = filling(picture.size)
    support = max((line.presence for line in found if line.band.cap > 0.55 * whole.cap), default=0.0)
    found = joined(distinct(found))
    pieces = read(pyramid, upright(pyramid, found)) if found else []
    if (support or not pieces) and 0.15 < whole.length / whole.cap < 60:
        pieces = or_crop(pyramid, pieces, Found(whole.widened(0.3 - MARGIN, 0.3 - MARGIN), support or 0.66, 0))
    return [piece for piece in pieces if legible(piece)]


def legible(piece: Piece) -> bool:
    """The shorter a line, the more readily something else looks like it."""
    letters = sum(map(str.isalnum, piece.transcript.text))
    return piece.transcript.confidence * piece.presence > LEGIBLE * (
        1.15 if letters < 2 else 1 if letters < 5 else 0.75
    )


def distinct(found: list[Found]) -> list[Found]:
    """Of the finds in one place, the one that is likeliest to be the whole line."""
    if not found:
        return []
    found = sorted(found, key=lambda line: -line.fitness - 0.08 * np.log(line.band.length))
    bands = [line.band for line in found]
    middles, reach = np.array([band.middle for band in bands]), np.array([band.length + band.cap for band in bands]) / 2
    kept = np.zeros(len(found), bool)
    for index, band in enumerate(bands):
        steps = (middles - band.middle) / band.along
        near = np.flatnonzero(kept & (abs(steps.real) < reach + reach[index]) & (abs(steps.imag) < reach + band.cap))
        kept[index] = not (len(near) and (overlaps([bands[other] for other in near], band) > SAME).any())
    return [found[index] for index in np.flatnonzero(kept)]


def joined(found: list[Found]) -> list[Found]:
    """Pieces of one line as one, all running the way that most of the text does."""
    if not found:
        return []
    usual = np.sqrt(sum(line.band.along**2 * line.band.length for line in found))
    usual /= abs(usual) or 1
    waiting = sorted((aligned(line, usual) for line in found), key=lambda line: (line.band.start / usual).real)
    lines: list[Found] = []
    ends = np.full(len(found), np.inf + 0j)
    for line in waiting:
        band = line.band
        index = int(abs(ends - band.start).argmin())
        if lines and continues(lines[index].band, band):
            before = lines[index]
            share = band.length / (band.length + before.band.length)
            cap, presence = (
                before.band.cap + share * (band.cap - before.band.cap),
                before.presence + share * (line.presence - before.presence),
            )
            lines[index] = Found(Band(before.band.start, band.end, cap), presence, before.fitness)
        else:
            index = len(lines)
            lines.append(line)
        ends[index] = band.end
    return lines


def aligned(line: Found, usual: complex) -> Found:
    """A short line's own angle is uncertain, so it takes that of the rest."""
    band = line.band if (line.band.along / usual).real >= 0 else line.band.flipped()
    if band.length < 3 * band.cap and (band.along / usual).real > 0.95:
        band = Band(band.middle - usual * band.length / 2, band.middle + usual * band.length / 2, band.cap)
    return replace(line, band=band)


def continues(first: Band, second: Band) -> bool:
    step = (second.start - first.end) / first.along / max(first.cap, second.cap)
    bend = abs((second.along / first.along).imag) * min(first.length, second.length) / first.cap
    return -1 < step.real < WORD_GAP and abs(step.imag) < 0.3 and 0.72 < first.cap / second.cap < 1.39 and bend < 0.5


def upright(pyramid: Pyramid, found: list[Found]) -> list[Found]:
    """The longest lines, read both ways, settle the way up for all."""
    longest = sorted(found, key=lambda line: -line.presence * min(20, line.band.length / line.band.cap))[:SAMPLE]
    bands = [
        Band(band.start, band.start + band.along * min(band.length, 10 * band.cap), band.cap).widened(MARGIN, MARGIN)
        for band in (line.band for line in longest)
    ]
    forward = [seen.upright for seen in recognise("line-print", pyramid, bands)]
    if min(forward) > 6:
        return found
    lead = LEVEL * bands[0].along.real
    for model in ("line-print", "line-scene"):
        seen = np.array([one.upright for one in recognise(model, pyramid, bands + [band.flipped() for band in bands])])
        lead += (seen[: len(bands)] - seen[len(bands) :]).sum() / 4
    return found if lead > 0 else [replace(line, band=line.band.flipped()) for line in found]


def read(pyramid: Pyramid, found: list[Found]) -> list[Piece]:
    """Each line gets as many looks as it needs."""
    bands = [line.band.widened(MARGIN, MARGIN) for line in found]
    first = recognise("line-print", pyramid, bands)
    pieces = [Piece(line.band, line.presence, seen) for line, seen in zip(found, first, strict=True)]
    again = [index for index, piece in enumerate(pieces) if piece.weakest < CLEAR]
    for index, seen in zip(
        again, recognise("line-print", pyramid, [bands[index] for index in again], LOOKS), strict=True
    ):
        pieces[index] = replace(pieces[index], transcript=seen)
    again = [index for index in again if is_scenery(pieces[index])]
    for index, seen in zip(
        again, recognise("line-scene", pyramid, [bands[index] for index in again], LOOKS), strict=True
    ):
        if seen.confidence > pieces[index].transcript.confidence or not seen.text:
            pieces[index] = replace(pieces[index], transcript=seen)
    return pieces


def is_scenery(piece: Piece) -> bool:
    """Whether it may be a sign or a display, which the other network reads better."""
    return piece.transcript.confidence < 0.9 or (piece.weakest < FAIR and piece.band.cap > 14)


def or_crop(pyramid: Pyramid, pieces: list[Piece], whole: Found) -> list[Piece]:
    """The lines that were found, or else the whole picture as one line, whichever reads better."""
    band = whole.band.widened(MARGIN, MARGIN)
    crop = Piece(whole.band, whole.presence, recognise("line-scene", pyramid, [band], LOOKS)[0])

    def merit(some: list[Piece]) -> float:
        return sum(
            len(piece.transcript.text.replace(" ", "")) * piece.transcript.confidence**4
            for piece in some
            if legible(piece)
        )

    return [crop] if merit([crop]) > merit(pieces) else pieces
