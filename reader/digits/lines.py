"""The lines of a picture that may hold a number, each the right way up."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from reader.vision.arrays import Ints
from reader.vision.finder import SAME, Found, find_lines, overlaps
from reader.vision.recogniser import AS_FOUND, PLAINLY_UP, Look, Model, Transcript, recognise
from reader.vision.strips import Band, filling
from reader.vision.warps import Pyramid

FINEST, MOST_ENLARGEMENT = 600, 1.5  # the side of a square with as many pixels as the first look, and its scale at most
LEAST_PRESENCE = 0.55
MOST_LINES, MOST_LENGTH = 18, 70  # the largest ones are read: as a count, and in heights all together
MARGIN = 0.55  # heights before and after a line
LETTER_ODDS = 0.15  # against a digit that looks the same, since the user has asked for digits
CLEAR = 0.9  # confidence
LEVEL, CROP_LEVEL = 2.5, 5.0  # logits; most pictures are the right way up, and nearly all crops


@dataclass(frozen=True)
class Writing:
    found: Found  # its band runs as it is read
    transcript: Transcript
    lead: float  # logit: how much speaks for this way up, apart from how the picture was held
    whole: bool  # the band is the whole picture, taken as a crop
    others: tuple[Transcript, ...] = ()  # of the same place, from other looks

    @property
    def display(self) -> bool:
        return self.transcript.display > 0

    @property
    def merit(self) -> float:
        """Decides between readings of one place. A part of a line is often read more surely than all of it."""
        text = self.transcript.text.replace(" ", "")
        likely = (0.7 + 0.3 * abs(self.found.band.along.real)) * (1.3 if any(map(str.isdigit, text)) else 1)
        return self.transcript.confidence**2 * max(0, self.found.fitness) ** 2 * len(text) ** 0.6 * likely


def split_lines(pyramid: Pyramid) -> tuple[list[Found], list[Found]]:
    """The largest lines, which are read, and the rest."""
    found = find_lines(pyramid, min(MOST_ENLARGEMENT, FINEST / pyramid.picture.side))
    found = [line for line in found if line.presence > LEAST_PRESENCE]
    found = sorted(found, key=lambda line: -line.band.cap * line.presence**3)
    lengths = np.cumsum([line.band.length / line.band.cap for line in found])
    count = min(MOST_LINES, 1 + int(np.searchsorted(lengths, MOST_LENGTH)))
    return found[:count], found[count:]


def writings(pyramid: Pyramid) -> list[Writing]:
    """One for each place."""
    found, _ = split_lines(pyramid)
    found += [
        levelled(line) for line in found if line.band.length < 1.4 * line.band.cap and line.band.along.real < 0.97
    ]
    whole = filling(pyramid.picture.size)
    crop = [Found(band, 0.0, 0.0) for band in (whole, replace(whole, cap=1.25 * whole.cap))] * (
        0.15 < whole.length / whole.cap < 20
    )
    lines = [as_crop(line, found) if line.whole else line for line in upright(pyramid, found + crop)]
    kept: list[Writing] = []
    for line in sorted((line for line in lines if line.merit > 0), key=lambda line: -line.merit):
        shares = overlaps([one.found.band for one in kept], line.found.band)
        if line.transcript.confidence > CLEAR:  # a label that its band happens to cross is no rival
            shares = shares * np.array([one.found.band.cap > line.found.band.cap / 2.2 for one in kept])
        if (shares < SAME).all():
            kept.append(line)
        elif (rival := kept[shares.argmax()]).found.band.length < 1.25 * line.found.band.length:
            alike = 0.75 < rival.found.band.cap / line.found.band.cap < 1.33 and line.merit > 0.5 * rival.merit
            kept[shares.argmax()] = replace(rival, others=rival.others + (line.transcript,) * alike)
    return kept


def levelled(line: Found) -> Found:
    """A lone digit says little about its angle, and most pictures are level."""
    return Found(line.band.turned_to(1), line.presence, 1.1 * line.fitness)


def as_crop(line: Writing, others: list[Found]) -> Writing:
    """The whole picture counts as one line if it reads clearly, or if the finder saw something that large in it."""
    cap = line.found.band.cap
    support = max((other.presence for other in others if other.band.cap > 0.6 * cap), default=0.0)
    smaller = any(other.presence > 0.85 and other.band.cap < 0.4 * cap for other in others)
    presence = max(support, 0.0 if smaller else 0.6 + 0.4 * line.transcript.confidence)
    return replace(line, found=Found(line.found.band, presence, presence))


def upright(pyramid: Pyramid, found: list[Found]) -> list[Writing]:
    """Each line's own marks, and those of the lines that run the same way, say which way is up."""
    bands = [line.band.widened(*[MARGIN if line.presence else 0.3] * 2) for line in found]
    forward = read(pyramid, bands)
    unclear = [index for index, seen in enumerate(forward) if seen.upright < PLAINLY_UP]
    backward = dict(zip(unclear, read(pyramid, [bands[index].flipped() for index in unclear]), strict=True))
    own = np.array(
        [(seen.upright - backward[i].upright) / 2 if i in backward else seen.upright for i, seen in enumerate(forward)]
    )
    legible = np.array([max(seen.confidence, backward.get(i, seen).confidence) ** 2 for i, seen in enumerate(forward)])
    along = np.array([band.along for band in bands], complex)
    votes = own.clip(-5, 5) * legible * [line.presence * (line.band.length > 1.3 * line.band.cap) for line in found]
    lines = []
    for index, line in enumerate(found):
        apart = overlaps(bands, bands[index]) < SAME  # another look at the same line is no further witness
        lead = own[index] + np.clip(((along / along[index]).real ** 3 * votes)[apart].sum(), -8, 8)
        seen, other = forward[index], backward.get(index)
        if other and lead + (LEVEL if line.presence else CROP_LEVEL) * along[index].real < 0:
            line, seen, lead = replace(line, band=line.band.flipped()), other, -lead
        lines.append(Writing(line, seen, float(lead), not line.presence))
    return lines


def read(
    pyramid: Pyramid, bands: list[Band], look: Look = AS_FOUND, stretch: float = 1.0, model: Model = "line-scene"
) -> list[Transcript]:
    return [with_digits_preferred(seen) for seen in recognise(model, pyramid, bands, [look], stretch)]


def with_digits_preferred(seen: Transcript) -> Transcript:
    """Within each frame, a letter gives some of its share to the digits. What is clearly a letter stays one."""
    frames, (digits, letters) = seen.frames.copy(), classes_of(seen.alphabet)
    digit, letter = (frames[..., codes].sum(2, keepdims=True) for codes in (digits, letters))
    scale = (digit + letter) / (digit + LETTER_ODDS * letter + 1e-30)
    frames[..., digits] *= scale
    frames[..., letters] *= scale * LETTER_ODDS
    return replace(seen, frames=frames)


@cache
def classes_of(alphabet: str) -> tuple[Ints, Ints]:
    """Of the digits, and of the letters and strokes."""
    digits = np.flatnonzero([character in "0123456789" for character in alphabet])
    return digits + 1, np.flatnonzero([character.isalpha() or character == "|" for character in alphabet]) + 1
