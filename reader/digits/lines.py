"""The lines of a picture that may hold a number, each the right way up and read with care."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from reader.digits.numbers import Number, numbers_in
from reader.vision.finder import SAME, Found, find_lines, overlaps
from reader.vision.recogniser import AS_FOUND, Look, Transcript, recognise
from reader.vision.slots import readings
from reader.vision.strips import Band, filling
from reader.vision.warps import Pyramid

FINEST, MOST_ENLARGEMENT = 640, 1.5  # the side of a square with as many pixels as the first look, and its scale at most
MOST_LINES, MOST_VOTED = 30, 12  # the largest ones are read, and the likeliest of those again
MARGIN = 0.55  # heights before and after a line
LETTER_ODDS = 0.12  # against a digit that looks the same, since the user has asked for digits
PLAINLY_UP = 7.0  # logit; such a line is not tried upside down
LEVEL = 1.5  # logit; most pictures are held the right way up
# Further cuts of a number: margins before and after, height and offset, and stretch.
VOTES = (
    (0.35, 0.4, Look(0.9), 1.2),
    (0.9, 0.8, Look(1.1, 0.04), 1.0),
    (0.7, 0.55, Look(1.0, -0.04), 0.85),
)


@dataclass(frozen=True)
class Writing:
    found: Found  # its band runs as it is read
    transcript: Transcript
    flipped: Transcript | None  # the same, upside down, if that is possible
    lead: float  # logit: how much speaks for this way up, apart from how the picture was held
    whole: bool  # the band is the whole picture, taken as a crop
    chances: dict[tuple[str, ...], float]  # of each set of numbers that it may hold, the likeliest first

    @property
    def display(self) -> bool:
        return self.transcript.display > 0

    @property
    def numbers(self) -> list[Number]:
        return numbers_in(self.transcript.text, self.display)

    @property
    def confidence(self) -> float:
        return self.chances.get(tuple(number.text for number in self.numbers), 0.0)

    @property
    def merit(self) -> float:
        """Decides between readings of one place. A part of a line is often read more surely than all of it."""
        sure = self.confidence**0.5 if self.numbers else self.transcript.confidence**2
        return sure * self.found.fitness * len(self.transcript.text.replace(" ", "")) ** 0.6


def writings(pyramid: Pyramid) -> list[Writing]:
    """One for each place."""
    picture = pyramid.picture
    found = find_lines(pyramid, min(MOST_ENLARGEMENT, FINEST / picture.side))
    found = sorted(found, key=lambda line: -line.band.cap * line.presence**2)[:MOST_LINES]
    whole = filling(picture.size)
    if 0.15 < whole.length / whole.cap < 20:
        found.append(Found(whole, 0.0, 0.0))
    lines = [line for line in upright(pyramid, found) if line.transcript.text]
    lines = [as_crop(line, found[:-1]) if line.whole else line for line in lines]
    numeric = sorted((line for line in lines if line.numbers), key=lambda line: -line.merit * line.found.band.cap)
    lines = [line for line in lines if not line.numbers] + voted(pyramid, numeric[:MOST_VOTED]) + numeric[MOST_VOTED:]
    kept: list[Writing] = []
    for line in sorted(lines, key=lambda line: -line.merit):
        if line.merit > 0 and not (kept and (overlaps([one.found.band for one in kept], line.found.band) > SAME).any()):
            kept.append(line)
    return kept


def as_crop(line: Writing, others: list[Found]) -> Writing:
    """The whole picture counts as one line as far as the finder saw something that large in it."""
    cap = line.found.band.cap
    support = max((other.presence for other in others if other.band.cap > 0.6 * cap), default=0.0)
    fitness = 0.9 * support if support else 0.45 * (line.confidence > 0.9)
    return replace(line, found=Found(line.found.band, max(support, fitness), fitness))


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
        if other and lead + LEVEL * along[index].real < 0:
            line, seen, other, lead = replace(line, band=line.band.flipped()), other, seen, -lead
        lines.append(Writing(line, seen, other, float(lead), not line.presence, chances_of([seen])))
    return lines


def voted(pyramid: Pyramid, lines: list[Writing]) -> list[Writing]:
    looks = [[line.transcript] for line in lines]
    for before, after, look, stretch in VOTES:
        bands = [line.found.band.widened(*np.array([before, after]) / (1 + line.whole)) for line in lines]
        for seen, more in zip(looks, read(pyramid, bands, look, stretch), strict=True):
            seen.append(more)
    results = []
    for line, seen in zip(lines, looks, strict=True):
        chances = chances_of(seen)
        best = max((replace(line, transcript=one, chances=chances) for one in seen), key=lambda one: one.confidence)
        results.append(best)
    return results


def read(pyramid: Pyramid, bands: list[Band], look: Look = AS_FOUND, stretch: float = 1.0) -> list[Transcript]:
    def odds(text: str) -> float:
        return LETTER_ODDS if any(character.isalpha() or character == "|" for character in text) else 1.0

    transcripts = recognise("line-scene", pyramid, bands, [look], stretch)
    return [replace(seen, slots=[slot.weighted(odds) for slot in seen.slots]) for seen in transcripts]


def chances_of(looks: list[Transcript]) -> dict[tuple[str, ...], float]:
    """Doubt about the words beside a number does not count."""
    chances: dict[tuple[str, ...], float] = defaultdict(float)
    for seen in looks:
        slots = [slot for slot in seen.slots]
        wordy = [
            replace(slot, chances={slot.text: 1.0})
            if slot.text.isalpha() and slot.confidence > 0.3 and len(seen.text) > 6
            else slot
            for slot in slots
        ]
        for texts, chance in readings(wordy):
            chances[tuple(number.text for number in numbers_in("".join(texts), seen.display > 0))] += chance / len(
                looks
            )
    return dict(sorted(chances.items(), key=lambda item: -item[1]))
