"""Reading straightened lines with one of the recognisers: for print, numbers in scenes, words on signs, or braille."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from reader.reading import Symbol
from reader.vision.arrays import Floats, pairs
from reader.vision.boxes import boxes_of
from reader.vision.network import network, softmax
from reader.vision.slots import Slot, slots_in
from reader.vision.strips import FRAME, STEP, Band, cut, normalised, strip
from reader.vision.warps import Pyramid

Model = Literal["line-print", "line-scene", "line-sign", "braille-closeup"]
TRAITS = 2  # logits before each frame's classes: the line is the right way up; it is on a display
PLAINLY_UP = 6.0  # logit; such a line is not tried upside down
MOST_WIDTH = 6000  # pixels of strip at a time, which bounds the memory


class Look(NamedTuple):
    """A slightly different cut of the same line, in heights. The network makes other mistakes on each."""

    height: float = 1.0
    lower: float = 0.0
    later: float = 0.0


AS_FOUND = Look()


@dataclass(frozen=True)
class Transcript:
    """What the network made of a line. The slots cost more than the rest, and most lines never need theirs."""

    band: Band  # with its margins
    frames: Floats  # probabilities by look, frame and class
    alphabet: str
    upright: float  # logit
    display: float  # logit

    @cached_property
    def slots(self) -> list[Slot]:
        return slots_in(self.frames, self.alphabet)

    @cached_property
    def text(self) -> str:
        """By the likeliest class in each frame of the first look."""
        return "".join(
            self.alphabet[code - 1] for code, _ in groupby(self.frames[0].argmax(1).tolist()) if code
        ).strip()

    @cached_property
    def confidence(self) -> float:
        """That of its usual character, and 0 for no text."""
        if not self.text:
            return 0.0
        # A character that is spread over two frames is no less certain for that.
        own = self.frames[..., 1:].max(2)
        return float(np.exp(np.log(own + self.frames[..., 0]).sum(1).mean() / len(self.text)))

    def certainties(self) -> Floats:
        """In each frame of the first look. Doubt over a character's exact place does not count."""
        frames = self.frames[0]
        best, chances = frames.argmax(1), frames.max(1)
        rival = frames[:, 1:].argmax(1) + 1
        beside = (rival == np.roll(best, 1)) | (rival == np.roll(best, -1))
        return np.where(beside, frames[:, 0] + frames[:, 1:].max(1), chances)


def symbols_along(band: Band, slots: Sequence[Slot], picture_size: tuple[int, int]) -> list[Symbol]:
    """One for each character, spaces too. Each reaches halfway to its neighbours."""
    marks = [
        (character, slot.confidence, slot.start + (slot.end - slot.start) * (place + 0.5) / len(slot.text))
        for slot in slots
        for place, character in enumerate(slot.text)
    ]
    if not marks:
        return []
    middles, half = np.array([place for _, _, place in marks]), 0.4 * band.cap / band.length
    edges = np.concatenate([middles[:1] - half, (middles[1:] + middles[:-1]) / 2, middles[-1:] + half])
    points, down = band.path(edges), 0.62j * band.cap * band.along
    corners = np.stack([points[:-1] - down, points[1:] - down, points[1:] + down, points[:-1] + down], 1)
    boxes = boxes_of(pairs(corners).reshape(-1, 4, 2), picture_size)
    return [Symbol(text, box, round(chance, 3)) for (text, chance, _), box in zip(marks, boxes, strict=True)]


def recognise(
    model: Model, pyramid: Pyramid, bands: Sequence[Band], looks: Sequence[Look] = (AS_FOUND,), stretch: float = 1.0
) -> list[Transcript]:
    outputs = frames_of(model, (line for band in bands for line in cuts(model, pyramid, band, looks, stretch)))
    transcripts, alphabet = [], network(model).settings["alphabet"]
    for band in bands:
        seen = [next(outputs) for _ in looks]
        frames = np.stack([logits[: min(map(len, seen))] for logits in seen])
        upright, display = (frames[..., :TRAITS].mean(0).sum(0) / np.sqrt(frames.shape[1]) / 4).tolist()
        transcripts.append(Transcript(band, softmax(frames[..., TRAITS:]), alphabet, upright, display))
    return transcripts


def cuts(model: Model, pyramid: Pyramid, band: Band, looks: Sequence[Look], stretch: float = 1.0) -> Iterator[Floats]:
    """What the network is shown for each look. All are equally wide, so that their frames match."""
    settings = network(model).settings
    view, there = pyramid.view_of(band, settings["cap"])
    for look in looks:
        seen = replace(
            there.moved(there.along * there.cap * complex(look.later, look.lower)), cap=there.cap * look.height
        )
        yield normalised(cut(view.grey, seen, settings["rows"], settings["cap"], stretch * look.height, pyramid.ground))


def frames_of(model: Model, lines: Iterator[Floats]) -> Iterator[Floats]:
    """Each line's logits, by frame."""
    while True:
        some, width = [], 0
        for line in lines:
            some.append(line)
            if (width := width + line.shape[1]) > MOST_WIDTH:
                break
        if not some:
            return
        row, spans = strip(some)
        maps = network(model).run(row[None, None])[0, :, 0]
        frames = maps.T.reshape(-1, len(maps) * FRAME // STEP)
        yield from (frames[span] for span in spans)
