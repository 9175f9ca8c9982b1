"""The lines of text in a picture, each the right way up."""

import re
from dataclasses import replace

import numpy as np

from reader.font.crops import as_crop
from reader.font.pieces import LOOKS, SIGN_STRETCH, Piece, legible
from reader.font.relook import looked_again
from reader.vision.arrays import Floats
from reader.vision.dashes import dash_before
from reader.vision.finder import CERTAIN, LONG, SAME, Found, find_lines, overlaps
from reader.vision.recogniser import PLAINLY_UP, Transcript, recognise
from reader.vision.strips import Band, filling
from reader.vision.warps import Pyramid

FINEST = 2100  # the side of a square with as many pixels as the first look, at most
NEARLY = 0.8  # of that scale; a copy that is so large spares decoding the file again
VERY_FINEST, TOO_SMALL = 7000, 8  # the same for a second look, when the first shows lines under so many pixels high
SNIP, ENLARGEMENT = 500, 1.5  # a picture up to this side is looked at larger, since screen text is tiny
MARGIN = 0.6  # heights before and after a line
WORD_GAP = 1.5  # heights; pieces that are closer are one line
SAMPLE = 6  # lines from which the way up is judged
LEVEL = 3.0  # logit; most pictures are the right way up
FAIR, FAIR_ON_SIGNS, SIGN = 0.8, 0.95, 14  # confidences that need no second network, below and above so many pixels


def pieces_in(pyramid: Pyramid) -> list[Piece]:
    """Those that could not be read too, if the finder is certain that they are text."""
    picture = pyramid.picture
    scale = ENLARGEMENT if picture.side < SNIP else min(1.0, FINEST / picture.side)
    at_hand = max(picture.decoded.shape) / max(picture.size)
    scale = at_hand if NEARLY * scale < at_hand < min(1, scale) else scale
    found = find_lines(pyramid, scale)
    caps = [line.band.cap * scale for line in found if line.presence > CERTAIN] or [0]
    if scale < 0.9 and np.percentile(caps, 20) < TOO_SMALL:
        found = find_lines(pyramid, min(1.0, VERY_FINEST / picture.side))
    whole = filling(picture.size)
    large = any(line.band.cap > 0.55 * whole.cap for line in found)
    seen = read(pyramid, lines) if (lines := joined(list(map(curved, distinct(found))))) else []
    pieces = [piece for piece in seen if legible(piece)]
    if (
        (large or not pieces)
        and 0.15 < whole.length / whole.cap < 60
        and (crop := as_crop(pyramid, pieces, whole, bool(found)))
    ):
        return [crop]
    return [
        piece
        for piece in seen
        if legible(piece) or (piece.presence > CERTAIN and piece.band.length > 4 * piece.band.cap)
    ]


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


def curved(line: Found) -> Found:
    return replace(line, band=line.band.through(line.marks)) if line.band.length > LONG * line.band.cap else line


def joined(found: list[Found]) -> list[Found]:
    """Pieces of one line as one, all running the way that most of the text does."""
    if not found:
        return []
    # A lone character says little about its angle, and most pictures are level.
    usual = np.sqrt(sum(line.band.along**2 * max(0, line.band.length - 1.2 * line.band.cap) for line in found) + 1e-3)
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
            whole = Band(before.band.start, band.end, cap)
            if whole.length > LONG * cap:
                whole = whole.through(np.concatenate([evenly(before.band), evenly(band)]))
            lines[index] = Found(whole, presence, before.fitness)
        else:
            index = len(lines)
            lines.append(line)
        ends[index] = band.end
    return lines


def evenly(band: Band) -> Floats:
    return band.path(np.linspace(0, 1, 2 + round(band.length / band.cap)))


def aligned(line: Found, usual: complex) -> Found:
    """A short line's own angle is uncertain, so it takes that of the rest."""
    band = line.band if (line.band.along / usual).real >= 0 else line.band.flipped()
    if band.length < band.cap * (3 if (band.along / usual).real > 0.95 else 1.3):
        band = band.turned_to(usual)
    return replace(line, band=band)


def continues(first: Band, second: Band) -> bool:
    step = (second.path(np.zeros(1)) - first.path(np.ones(1)))[0] / first.along / max(first.cap, second.cap)
    bend = abs((second.along / first.along).imag)
    return -1 < step.real < WORD_GAP and abs(step.imag) < 0.3 and 0.72 < first.cap / second.cap < 1.39 and bend < 0.25


def read(pyramid: Pyramid, found: list[Found]) -> list[Piece]:
    """Each line gets as many looks as it needs."""
    found = sorted(found, key=lambda line: -line.presence * min(20, line.band.length / line.band.cap))
    bands = [line.band.widened(MARGIN, MARGIN) for line in found]
    seen = recognise("line-print", pyramid, bands[:SAMPLE])
    if upside_down(pyramid, seen):
        found = [replace(line, band=line.band.flipped()) for line in found]
        bands, seen = [band.flipped() for band in bands], []
    seen += recognise("line-print", pyramid, bands[len(seen) :])
    for index, line in enumerate(found):
        if re.match(r"[$€£]?\d", seen[index].text) and (reach := dash_before(pyramid, line.band)):
            longer = line.band.widened(reach, 0)
            if (overlaps([one.band for one in found], longer.beginning(reach - 0.1)) < SAME).all():
                found[index], bands[index] = replace(line, band=longer), longer.widened(MARGIN, MARGIN)
                (seen[index],) = recognise("line-print", pyramid, [bands[index]])
    seen = looked_again(pyramid, seen, LOOKS[1:])
    again = [index for index, one in enumerate(seen) if len(one.frames) > 1 and is_scenery(one)]
    scenery = recognise("line-sign", pyramid, [bands[index] for index in again], LOOKS, SIGN_STRETCH)
    for index, other in zip(again, scenery, strict=True):
        if other.confidence > seen[index].confidence or not other.text:
            seen[index] = other
    return [Piece(line.band, line.presence, one) for line, one in zip(found, seen, strict=True)]


def upside_down(pyramid: Pyramid, longest: list[Transcript]) -> bool:
    """The longest lines, read both ways, settle the way up for all."""
    if np.median([seen.upright for seen in longest]) > PLAINLY_UP:
        return False
    bands = [seen.band.beginning(10) for seen in longest]
    lead = LEVEL * bands[0].along.real
    for model in ("line-print", "line-sign"):
        seen = np.array([one.upright for one in recognise(model, pyramid, bands + [band.flipped() for band in bands])])
        lead += (seen[: len(bands)] - seen[len(bands) :]).sum() / 4
    return lead < 0


def is_scenery(seen: Transcript) -> bool:
    """Whether it may be a sign or a display, which the other network reads better."""
    return seen.confidence < (FAIR if seen.band.cap < SIGN else FAIR_ON_SIGNS)
