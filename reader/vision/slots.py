"""From a recogniser's frames to a row of slots, each with the probability of what may stand there."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from reader.vision.arrays import Floats

Chances: TypeAlias = dict[str, float]
NEGLIGIBLE = 4e-4  # probability
BEAM = 8  # readings kept of a slot or a word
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


def ranked(weights: Chances) -> Chances:
    """The likeliest few, as shares of all."""
    total = sum(weights.values()) or 1.0
    return {text: weight / total for text, weight in heapq.nlargest(BEAM, weights.items(), key=lambda item: item[1])}


def slots_in(frames: Floats, alphabet: str) -> list[Slot]:
    """`frames` holds probabilities by look, frame and class, where class 0 is no character. The looks are averaged."""
    count = frames.shape[1]
    busy = np.concatenate([[False], frames[..., 0].min(0) < SETTLED, [False]])
    likely: dict[tuple[int, int], list[tuple[str, float]]] = defaultdict(list)
    looks, places, classes = np.nonzero((frames > NEGLIGIBLE) & busy[1:-1, None])
    names = ["", *alphabet]
    for look, place, code, chance in zip(
        *(values.tolist() for values in (looks, places, classes, frames[looks, places, classes])), strict=True
    ):
        likely[look, place].append((names[code], chance))
    slots = []
    for start, end in np.flatnonzero(busy[1:] != busy[:-1]).reshape(-1, 2).tolist():
        total: Chances = defaultdict(float)
        for look in range(len(frames)):
            for text, chance in collapsed(likely[look, place] for place in range(start, end)):
                total[text] += chance
        slots.append(Slot(ranked(total), start / count, end / count))
    return slots


def collapsed(frames: Iterable[list[tuple[str, float]]]) -> Iterable[tuple[str, float]]:
    """Connectionist temporal classification: a character that lasts for several frames counts once."""
    paths = {("", ""): 1.0}
    for frame in frames:
        longer: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in paths.items():
            for character, chance in frame:
                if so_far * chance > NEGLIGIBLE / 20:
                    longer[text if character == last else text + character, character] += so_far * chance
        longer = longer or {(text, ""): chance for (text, _), chance in paths.items()}  # too vague to say anything
        paths = (
            longer
            if len(longer) <= 3 * BEAM
            else dict(heapq.nlargest(3 * BEAM, longer.items(), key=lambda item: item[1]))
        )
    return ((text, chance) for (text, _), chance in paths.items())


def readings(slots: Sequence[Slot], beam: int = BEAM) -> list[tuple[tuple[str, ...], float]]:
    """The likeliest ways to fill the slots, the best first."""
    best: list[tuple[tuple[str, ...], float]] = [((), 1.0)]
    for slot in slots:
        longer = (((*texts, text), so_far * chance) for texts, so_far in best for text, chance in slot.chances.items())
        best = heapq.nlargest(beam, longer, key=lambda item: item[1])
    return best
