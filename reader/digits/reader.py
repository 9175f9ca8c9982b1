"""Reading one picture of numbers: the main one first, each with its unit and its doubts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from reader.digits import doubts
from reader.digits.lines import Writing, split_lines, writings
from reader.digits.numbers import Number, numbers_in
from reader.digits.units import unit_after, unit_beside
from reader.digits.votes import Vote, voted
from reader.reading import Line, Reading
from reader.sources.picture import Picture
from reader.vision.boxes import line_of
from reader.vision.dashes import dash_before
from reader.vision.finder import SAME, overlaps
from reader.vision.recogniser import symbols_along
from reader.vision.strips import Band
from reader.vision.warps import Pyramid

LEAST_CONFIDENCE = 0.15  # below this, a number is taken for a pattern that happens to look like one
ON_DISPLAY = 2.2  # times as prominent as print of the same size
ALIKE = 0.8  # of the most prominent number; among such, the one that comes first in reading order leads
MATTERS = 0.55  # of the main number's prominence; a lesser one is left out if it is doubtful


@dataclass(frozen=True)
class Readout:
    line: Line
    band: Band
    display: bool
    doubts: tuple[str, ...]
    belief: float  # that it is a number at all
    alone: bool  # one digit, with nothing else in its row

    @property
    def prominence(self) -> float:
        digits = sum(map(str.isdigit, self.line.text))
        return self.band.cap * (ON_DISPLAY if self.display else 1) * min(digits, 4) ** 0.4 * self.belief


def reader(first: bool = False) -> Callable[[Picture], Reading]:
    return partial(read_digits, first=first)


def read_digits(picture: Picture, first: bool) -> Reading:
    pyramid = Pyramid(picture)
    lines = writings(pyramid)
    votes = voted(pyramid, lines)
    found = stacked([readout for vote in votes for readout in readouts(vote, lines, pyramid)])
    if not found:
        return Reading(picture.source, picture.page, "digits", (), (doubts.NO_NUMBER,))
    main, *others = in_order(found)
    others = [] if first else [one for one in others if not one.doubts or one.prominence > MATTERS * main.prominence]
    concerns = dict.fromkeys(
        [*(doubt for one in (main, *others) for doubt in one.doubts), *left_out(main, lines, pyramid)]
    )
    return Reading(picture.source, picture.page, "digits", tuple(one.line for one in (main, *others)), tuple(concerns))


def left_out(main: Readout, lines: list[Writing], pyramid: Pyramid) -> list[str]:
    """Doubts about writing that matters as much as the main number, and is not in the answer."""
    least = main.band.cap * (ON_DISPLAY if main.display else 1)
    codes = [
        line.transcript.text
        for line in lines
        if line.found.band.cap > 1.3 * least and line.transcript.confidence > 0.8
        if sum(map(str.isdigit, line.transcript.text)) > 1 and not numbers_in(line.transcript.text, line.display)
    ]
    read = [line.found.band for line in lines]
    unread = [line for line in split_lines(pyramid)[1] if line.presence > 0.9 and line.band.cap > ALIKE * least]
    return [
        *map(doubts.larger, codes[:1]),
        *[doubts.MORE] * any(overlaps(read, line.band).max() < SAME for line in unread),
    ]


def readouts(vote: Vote, around: list[Writing], pyramid: Pyramid) -> list[Readout]:
    picture_size = pyramid.picture.size
    symbols, band = symbols_along(vote.best.band, vote.slots, picture_size), vote.writing.found.band
    found = []
    for index, number in enumerate(vote.numbers):
        confidence = vote.rivals(index)[number.text]
        # A display is there even when it cannot be read, and then no lesser number may take its place.
        long_display = (
            vote.display
            and bool(number.text.strip("1.:-"))
            and len(number.text) > 2
            and vote.writing.transcript.confidence > 0.55
        )
        belief = vote.writing.found.presence * (0.9 if long_display else 0.5 + 0.5 * confidence)
        cropped = band.cap > doubts.CROPPED * min(picture_size) and pyramid.ground is not None
        evident = long_display or cropped or (vote.writing.found.presence > 0.9 and len(number.text) > 1)
        if (confidence > LEAST_CONFIDENCE or evident) and belief > doubts.least_belief("" if evident else number.text):
            place = place_of(number, vote)
            text, concerns = number.text, doubts.about(vote, index, place, pyramid)
            if text[0] not in "+-" and (number.after_dash or (not number.span[0] and dash_before(pyramid, band))):
                text, concerns = "-" * vote.display + text, (*concerns, doubts.dash(text))
            line = line_of(
                text,
                symbols[slice(*number.span)],
                unit=number.unit
                or unit_beside(place, around)
                or (unit_after(place, pyramid) if vote.display else None),
            )
            alone = len(symbols) == 1 and not any(shares_row(band, other) for other in around)
            found.append(
                Readout(replace(line, confidence=round(confidence, 3)), place, vote.display, concerns, belief, alone)
            )
    return found


def place_of(number: Number, vote: Vote) -> Band:
    """From its first digit to its last. The finder's band may take in a unit or a frame too."""
    shares = [(slot.start + slot.end) / 2 for slot in vote.slots for _ in slot.text]
    band = vote.writing.found.band
    return band.between(vote.best.band.at(shares[number.span[0]]), vote.best.band.at(shares[number.span[1] - 1]))


def shares_row(band: Band, other: Writing) -> bool:
    """As an item's name does with its count."""
    beside = (other.found.band.middle - band.middle) / band.along / band.cap
    return abs(beside.imag) < 0.5 and len(other.transcript.text) > 1 and other.transcript.confidence > 0.8


def stacked(found: list[Readout]) -> list[Readout]:
    """Single digits that step down a wall or a post are one number."""
    done: list[Readout] = []
    chains: list[list[Readout]] = []
    for one in sorted(found, key=lambda one: (one.band.middle / found[0].band.along).imag):
        if not one.alone or one.display:
            done.append(one)
        elif chain := next((chain for chain in chains if follows(chain[-1].band, one.band)), None):
            chain.append(one)
        else:
            chains.append([one])
    for chain in chains:
        steps = np.array([(one.band.middle - chain[0].band.middle) / chain[0].band.along for one in chain])
        if np.ptp(steps.real) > np.ptp(steps.imag):  # a row that rises
            chain = [chain[index] for index in np.argsort(steps.real)]
        line = line_of(
            "".join(one.line.text for one in chain), [one.line.symbols[0] for one in chain], unit=chain[-1].line.unit
        )
        concerns = [doubt for one in chain for doubt in one.doubts]
        done.append(replace(max(chain, key=lambda one: one.belief), line=line, doubts=tuple(concerns)))
    return done


def follows(above: Band, below: Band) -> bool:
    return 0.7 < below.cap / above.cap < 1.43 and abs(below.middle - above.middle) < 2.1 * above.cap


def in_order(found: list[Readout]) -> list[Readout]:
    """The main number, then the others of its kind as one would read them, then the rest likewise."""
    leader = max(found, key=lambda one: one.prominence)

    def place(one: Readout) -> tuple[bool, float, float]:
        step = (one.band.middle - leader.band.middle) / leader.band.along / leader.band.cap
        return one.display != leader.display, round(step.imag / 0.9), step.real

    ordered = sorted(found, key=place)
    main = next(one for one in ordered if one.prominence >= ALIKE * leader.prominence)
    return [main, *(one for one in ordered if one is not main)]
