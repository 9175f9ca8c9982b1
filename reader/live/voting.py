"""From the readings of the last few frames to one.

Frames of one scene make the same mistakes. So a vote can take sureness away, and can never add it: the answer is always
one frame's own reading, and is sure only if most frames were sure of it by themselves.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel

from reader.live.likeness import agree, near, similarity
from reader.reading import Reading
from reader.sources.picture import Picture
from reader.vision.arrays import Floats

UNSTEADY = "The reading was not steady from frame to frame. Hold the camera still."

MEMORY, FEWEST_KEPT, MOST_KEPT = 1.0, 5, 10  # seconds, and looks: a slow computer remembers for longer
STEADY_TIME, STEADY_LOOKS = 0.5, 3  # seconds and looks; a scale shows its passing values for less
STEADY_SHARE = 0.6  # of the remembered looks; more than half, so that two readings cannot both be steady
DOUBTFUL_WEIGHT = 0.5  # of a sure reading's vote


@dataclass(frozen=True)
class Look:
    time: float  # seconds
    picture: Picture
    reading: Reading


@dataclass(frozen=True)
class Verdict:
    look: Look  # with the doubts of the vote
    voters: tuple[Reading, ...]
    steady: bool
    support: float  # the mean weight of the votes for it

    def answer(self) -> Look:
        """With the confidences of the vote too."""
        return replace(self.look, reading=with_shared_confidence(self.look.reading, self.voters))


class Ballot:
    """Remembers the last looks."""

    def __init__(self) -> None:
        self._looks: deque[Look] = deque()

    def add(self, look: Look) -> Verdict | None:
        """None while none of them has found anything."""
        looks = self._looks
        if len(looks) > 1 and looks[-1].time - looks[-2].time < MEMORY / MOST_KEPT / 2:
            looks.pop()  # on a fast computer, which would otherwise spend its time on voting
        looks.append(look)
        while len(looks) > FEWEST_KEPT and look.time - looks[0].time > MEMORY:
            looks.popleft()
        return vote(list(looks)) if any(one.reading.lines for one in looks) else None


def vote(looks: Sequence[Look]) -> Verdict:
    voters = [look for look in looks if look.reading.lines]
    weights = [weight(look.reading) for look in voters]
    # The same reading mostly comes again and again, and is compared only once.
    candidates = {look.reading.text: look.reading for look in voters}
    backing = {
        text: np.dot(weights, [agree(reading, look.reading) + similarity(reading, look.reading) for look in voters])
        for text, reading in candidates.items()
    }
    leader = candidates[max(backing, key=backing.__getitem__)]
    backers = [look for look in voters if agree(leader, look.reading)]
    convinced = [look for look in backers if look.reading.sure]
    sure = (
        lasting(convinced, looks)
        and backers[-1] is looks[-1]
        and all(agree(leader, look.reading) for look in voters if look.reading.sure)
    )
    # A doubt that some frame had says more than that the frames differ.
    fitting = convinced if sure else [look for look in backers if look.reading.doubts] or backers
    chosen = max(fitting, key=lambda look: (backing[look.reading.text], look.time))
    reading = chosen.reading
    if not sure and reading.sure:
        reading = replace(reading, doubts=(UNSTEADY,))
    steady = sure or lasting([look for look in voters if near(leader, look.reading)], looks)
    return Verdict(
        replace(chosen, reading=reading),
        tuple(look.reading for look in voters),
        steady,
        backing[leader.text] / max(len(looks), FEWEST_KEPT),
    )


def weight(reading: Reading) -> float:
    return fmean(line.confidence for line in reading.lines) * (1 if reading.sure else DOUBTFUL_WEIGHT)


def lasting(some: Sequence[Look], looks: Sequence[Look]) -> bool:
    enough = len(some) >= max(STEADY_LOOKS, STEADY_SHARE * len(looks))
    return enough and round(some[-1].time - some[0].time, 3) >= STEADY_TIME


def with_shared_confidence(reading: Reading, readings: Sequence[Reading]) -> Reading:
    """Each symbol gets the mean of its confidences, with 0 for a frame that lacks it. A product would overstate it."""
    shares = np.mean([followed(reading, other) for other in readings], 0).tolist()
    voted, start = {}, 0
    for symbol in reading.symbols:
        end = start + len(symbol.text)
        voted[symbol] = replace(symbol, confidence=round(min(shares[start:end]), 3))
        start = end
    lines = []
    for line in reading.lines:
        symbols = tuple(voted[symbol] for symbol in line.symbols)
        lines.append(replace(line, symbols=symbols, confidence=round(fmean(one.confidence for one in symbols), 3)))
    return replace(reading, lines=tuple(lines))


def followed(reading: Reading, other: Reading) -> Floats:
    """For each character of a reading, its confidence in another frame. It is found again by its place in the text."""
    ours = reading.spelling
    theirs = [symbol.confidence for symbol in other.symbols for _ in symbol.text]
    found = np.zeros(len(ours))
    for block in Indel.opcodes(ours, other.spelling).as_matching_blocks():
        found[block.a : block.a + block.size] = theirs[block.b : block.b + block.size]
    return found
