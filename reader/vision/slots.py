"""From a recogniser's frames to a row of slots, each with the probability of what may stand there."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import add, itemgetter
from typing import TypeAlias, TypeVar

import numpy as np

from reader.vision.arrays import Floats

T = TypeVar("T")
Chances: TypeAlias = dict[str, float]
NEGLIGIBLE = 1.5e-3  # probability
BEAM = 8  # readings kept of a slot or a word
EVEN, MOST_JOINED = 0.2, 4  # characters by which looks may differ at the end of a slot, and runs to a slot
SURE_SPACE = 0.99  # probability; a less certain space stays inside a word, to be settled with it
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
    runs = spans(frames)
    if not runs:
        return []
    places = np.flatnonzero(frames > NEGLIGIBLE)
    codes, chances = (places % classes).tolist(), frames.flat[places].tolist()
    firsts = places.searchsorted(np.arange(looks * count + 1) * classes).tolist()

    def options(frame: int) -> list[tuple[str, float]]:
        return [(names[codes[place]], chances[place]) for place in range(firsts[frame], firsts[frame + 1])]

    slots = []
    for (start, end), code in zip(runs, plain_codes(frames, runs), strict=True):
        if code:
            slots.append(Slot({names[code]: 1.0}, start / count, end / count))
            continue
        total: Chances = defaultdict(float)
        for first in range(0, looks * count, count):
            for text, chance in collapsed([options(first + frame) for frame in range(start, end)]):
                total[text] += chance
        slots += parted(Slot(ranked(total), start / count, end / count))
    return [slot for slot in slots if slot.text or len(slot.chances) > 1]


def plain_codes(frames: Floats, runs: list[tuple[int, int]]) -> list[int]:
    """For each run, the class that all looks see in it just once, beyond doubt; or else 0. Most runs are so."""
    starts, ends = np.array(runs).T
    codes = np.add.reduceat(frames[0, :, 1:], starts).argmax(1) + 1
    run = np.repeat(np.arange(len(runs)), ends - starts)
    firsts = np.cumsum(ends - starts) - (ends - starts)
    places = np.arange(len(run)) + (starts - firsts)[run]
    own, blank = frames[:, places, codes[run]], frames[:, places, 0]
    before = np.roll(own, 1, axis=1) * (places != starts[run])
    missed = np.multiply.reduceat(1 - own, firsts, axis=1)
    twice = np.add.reduceat(own * (1 - before), firsts, axis=1) - (1 - missed)
    other = np.add.reduceat(1 - own - blank, firsts, axis=1)
    return list((codes * ((missed + twice + other).mean(0) < 2 * NEGLIGIBLE)).tolist())


def spans(frames: Floats) -> list[tuple[int, int]]:
    """The runs of frames in which some look may see a character.

    Looks differ about a character's place, so runs are joined until all looks have seen equally many.
    """
    busy = np.concatenate([[False], frames[..., 0].min(0) < SETTLED, [False]])
    runs = [(start, end) for start, end in np.flatnonzero(busy[1:] != busy[:-1]).reshape(-1, 2).tolist()]
    if len(frames) == 1 or not runs:
        return runs
    new = 1 - frames[..., 0]
    new[:, 1:] -= np.einsum("lfc,lfc->lf", frames[:, 1:, 1:], frames[:, :-1, 1:])
    counts = np.add.reduceat(new, [start for start, _ in runs], axis=1).T.tolist()
    joined, first = [], 0
    while first < len(runs):
        seen, uneven = [0.0] * len(frames), []
        for count in counts[first : first + MOST_JOINED]:
            seen = list(map(add, seen, count))
            uneven.append(max(seen) - min(seen))
            if uneven[-1] < EVEN:
                break
        last = first + uneven.index(min(uneven, key=lambda gap: round(gap / EVEN / 2)))
        joined.append((runs[first][0], runs[last][1]))
        first = last + 1
    return joined


def parted(slot: Slot) -> list[Slot]:
    """A certain space gets a slot of its own."""
    if len(slot.text) < 2 or sum(chance for text, chance in slot.chances.items() if " " in text) < SURE_SPACE:
        return [slot]
    before, after = defaultdict[str, float](float), defaultdict[str, float](float)
    for text, chance in slot.chances.items():
        head, space, tail = text.partition(" ")
        before[head] += chance * len(space)
        after[tail] += chance * len(space)
    start, end = (
        slot.start + (slot.end - slot.start) * (slot.text.find(" ") + side) / len(slot.text) for side in (0, 1)
    )
    return [
        Slot(ranked(before), slot.start, start),
        Slot({" ": 1.0}, start, end),
        *parted(Slot(ranked(after), end, slot.end)),
    ]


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
        if len(slot.chances) == 1:
            ((text, chance),) = slot.chances.items()
            best = [((*texts, text), so_far * chance) for texts, so_far in best]
            continue
        least = best[0][1] * slot.confidence * NEGLIGIBLE / 2
        longer = (
            ((*texts, text), so_far * chance)
            for texts, so_far in best
            for text, chance in slot.chances.items()
            if so_far * chance > least
        )
        best = likeliest(longer, beam)
    return best
