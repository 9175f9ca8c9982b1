"""A picture that one word or line fills: level, on a slope or on an arc."""

from dataclasses import replace

import numpy as np

from reader.font.pieces import LEGIBLE, LOOKS, SIGN_STRETCH, Piece
from reader.vision.recogniser import recognise
from reader.vision.strips import KNOTS, Band
from reader.vision.warps import Pyramid

MARGIN = 0.3  # heights
PLAIN = 0.9  # confidence; such a line needs no other shape tried
BENT, FEWEST_BENT = 0.8, 3  # the confidence and the characters that a line of another shape needs
# How far below the picture's middle a line lies at its start, middle and end: from -1 at the top to 1 at the bottom.
SHAPES = ((1, -1, 1), (-1, 1, -1), (1, 0, -1), (-1, 0, 1), (1, -0.6, -1), (-1, -0.6, 1), (1, 0.6, -1), (-1, 0.6, 1))
CRISP = 0.985  # confidence; such a line on a plain ground is print, and needs no vote
MOST_POOLED, PRINT_WEIGHT = 24, 0.25  # characters; and the vote of the network for print
CAPS = (0.33, 0.5)  # of the picture's height


def as_crop(pyramid: Pyramid, pieces: list[Piece], whole: Band, marked: bool) -> Piece | None:
    """The whole picture as one line, if that reads better than the pieces. `marked`, the finder saw something."""
    band = whole.widened(MARGIN, MARGIN)
    signs = [Piece(whole, 1.0, recognise("line-sign", pyramid, [band], LOOKS, SIGN_STRETCH)[0], cropped=True)]
    plain = any(piece.transcript.confidence > PLAIN and len(piece.transcript.text) >= FEWEST_BENT for piece in pieces)
    if marked and not plain and signs[0].transcript.confidence < PLAIN:
        signs += bent(pyramid, whole)
    sign = max(signs, key=lambda piece: merit([piece]))
    if sign.transcript.confidence < LEGIBLE / 2:  # only this network has learnt what is no text
        return None
    printed = Piece(whole, 1.0, recognise("line-print", pyramid, [band], LOOKS)[0], cropped=True)
    lengths = {len(piece.transcript.text) for piece in (printed, sign, *pieces)}
    if pyramid.ground is not None and lengths == {1} and len(pieces) < 2:
        return printed  # one glyph on a plain ground is print, however much it may look like handwriting
    best = max(sign, printed, key=lambda piece: merit([piece]))
    crisp = pyramid.ground is not None and any(piece.transcript.confidence > CRISP for piece in pieces)
    if len(pieces) > 1 or max(lengths) > MOST_POOLED or crisp:
        return best if merit([best]) > merit(pieces) else None
    # Each cut and each network makes its own mistakes on lettering, so all of them vote.
    found = recognise("line-sign", pyramid, [one.band.widened(0.5, 0.5) for one in pieces], LOOKS, SIGN_STRETCH)
    others = [(seen, 1.0) for seen in (*(one.transcript for one in signs), *found)]
    others += [(printed.transcript, PRINT_WEIGHT), *((one.transcript, 2 * PRINT_WEIGHT) for one in pieces)]
    return replace(max([best, *pieces], key=lambda piece: merit([piece])), others=tuple(others))


def bent(pyramid: Pyramid, whole: Band) -> list[Piece]:
    """The line in the shape that reads best, if any reads well."""
    height = pyramid.picture.size[1]
    if not 0.7 < whole.length / height < 8:
        return []
    curves = [np.polyval(np.polyfit([0, 0.5, 1], shape, 2), np.linspace(0, 1, KNOTS)) for shape in SHAPES]
    bands = [
        replace(whole, cap=cap * height, curve=tuple((curve * (0.45 - cap / 2) / cap).tolist()))
        for cap in CAPS
        for curve in curves
    ]
    tried = recognise("line-sign", pyramid, bands, stretch=SIGN_STRETCH)
    band = max(tried, key=lambda seen: merit([Piece(whole, 1.0, seen)])).band
    (seen,) = recognise("line-sign", pyramid, [band], LOOKS, SIGN_STRETCH)
    return [Piece(whole, 1.0, seen, cropped=True)] if seen.confidence > BENT and len(seen.text) >= FEWEST_BENT else []


def merit(pieces: list[Piece]) -> float:
    lengths = [len(piece.transcript.text.replace(" ", "")) for piece in pieces]
    sure = sum(
        length * piece.transcript.confidence * piece.presence**0.5
        for length, piece in zip(lengths, pieces, strict=True)
    )
    return sum(lengths) ** 0.5 * 0.7 ** max(0, lengths.count(1) - 1) * (sure / max(1, sum(lengths))) ** 4
