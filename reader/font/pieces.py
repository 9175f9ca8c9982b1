"""A line that has been read, and whether it is text at all."""

from dataclasses import dataclass

from reader.vision.recogniser import Look, Transcript
from reader.vision.strips import Band

LEGIBLE = 0.62  # a line's confidence times its presence; anything less is a pattern, and no text
SIGN_STRETCH = 1.2  # lettering on signs is often narrow
LOOKS = (Look(), Look(0.92, 0.04, 0.1), Look(1.08, -0.04, -0.1))


@dataclass(frozen=True)
class Piece:
    """A line, or a table's cell."""

    band: Band  # without margins
    presence: float
    transcript: Transcript
    cropped: bool = False  # it is the whole picture
    others: tuple[tuple[Transcript, float], ...] = ()  # further readings of a word or two, each with its weight


def legible(piece: Piece) -> bool:
    """The shorter a line, the more readily something else looks like it."""
    if piece.cropped:
        return True
    letters = sum(map(str.isalnum, piece.transcript.text))
    least = LEGIBLE * (1.15 if letters < 2 else 1 if letters < 5 else 0.75)
    return piece.transcript.confidence * piece.presence > least
