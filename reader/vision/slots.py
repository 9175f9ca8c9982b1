"""From a recogniser's frames to a row of slots, each with the probability of what may stand there."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from typing import TypeAlias, TypeVar

import numpy as np

from reader.vision.arrays import Floats

T = TypeVar("T")
Chances: TypeAlias = dict[str, float]
NEGLIGIBLE = 1.5e-3  # probability
BEAM = 8  # readings kept of a slot or a word
SHIFT = 2  # frames by which two looks may differ about the place of a character
SETTLED = 0.98  # probability of no character in a frame, which then parts two slots


@dataclass(frozen=True)
class Slot:
    """Mostly one character, but perhaps none, or several that run together."""

    chances: Chances  # the likeliest first
    start: float  # along the line, from 0 to 1
    end: float

    @property
    def text(self) -> str:
        return next(iter(self.chances))

    @property
    def confidence(self) -> float:
        return self.chances[self.text]

    def weighted(self, odds: Callable[[str], float]) -> "Slot":
        if len(self.chances) == 1:
            return self
        return Slot(ranked({text: chance * odds(text) for text, chance in self.chances.items()}), self.start, self.end)


def likeliest(weights: Iterable[tuple[T, float]], count: int) -> list[tuple[T, float]]:
    return sorted(weights, key=itemgetter(1), reverse=True)[:count]


def ranked(weights: Chances) -> Chances:
    """The likeliest few, as shares of all."""
    total = sum(weights.values()) or 1.0
    return {text: weight / total for text, weight in likeliest(weights.items(), BEAM)}


def slots_in(frames: Floats, alphabet: str) -> list[Slot]:
    """`frames` holds probabilities by look, frame and class, where class 0 is no character. The looks are averaged."""
    looks, count, classes = frames.shape
    names = ["", *alphabet]
    places = np.flatnonzero(frames > NEGLIGIBLE)
    options = [
        (names[code], chance)
        for code, chance in zip((places % classes).tolist(), frames.flat[places].tolist(), strict=True)
    ]
    likely = [
        options[start:end]
        for start, end in pairwise(places.searchsorted(np.arange(looks * count + 1) * classes).tolist())
    ]
    slots = []
    for start, end in spans(frames[..., 0]):
        total: Chances = defaultdict(float)
        for first in range(0, looks * count, count):
            for text, chance in collapsed(likely[first + start : first + end]):
                total[text] += chance
        slots.append(Slot(ranked(total), start / count, end / count))
    return slots


def spans(empty: Floats) -> list[tuple[int, int]]:
    """The runs of frames in which some look may see a character. Close runs are one if the looks differ over them."""
    busy = np.concatenate([[False], empty.min(0) < SETTLED, [False]])
    runs = np.flatnonzero(busy[1:] != busy[:-1]).reshape(-1, 2)
    if len(empty) == 1 or not len(runs):
        return list(map(tuple, runs.tolist()))
    split = np.ptp(np.minimum.reduceat(empty, runs[:, 0], axis=1), axis=0) > 0.1
    apart = (runs[1:, 0] - runs[:-1, 1] > SHIFT) | ~(split[1:] & split[:-1])
    return list(zip(runs[np.append(True, apart), 0].tolist(), runs[np.append(apart, True), 1].tolist(), strict=True))


def collapsed(frames: list[list[tuple[str, float]]]) -> list[tuple[str, float]]:
    """Connectionist temporal classification: a character that lasts for several frames counts once."""
    if len(frames) == 1:
        return frames[0]
    paths = [(("", ""), 1.0)]
    for frame in frames:
        longer: dict[tuple[str, str], float] = defaultdict(float)
        least = paths[0][1] * NEGLIGIBLE / 2
        for character, chance in likeliest(frame, BEAM):
            for (text, last), so_far in paths:
                if so_far * chance < least:
                    break
                longer[text if character == last else text + character, character] += so_far * chance
        paths = likeliest(longer.items(), 2 * BEAM)
    return [(text, chance) for (text, _), chance in paths]


def readings(slots: Sequence[Slot], beam: int = BEAM) -> list[tuple[tuple[str, ...], float]]:
    """The likeliest ways to fill the slots, the best first."""
    best: list[tuple[tuple[str, ...], float]] = [((), 1.0)]
    for slot in slots:
        least = best[0][1] * slot.confidence * NEGLIGIBLE / 2
        longer = (
            ((*texts, text), so_far * chance)
            for texts, so_far in best
            for text, chance in slot.chances.items()
            if so_far * chance > least
        )
        best = likeliest(longer, beam)
    return best
