"""Further looks at only the doubtful parts of lines, since most of a page needs none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reader.vision.arrays import Floats
from reader.vision.network import softmax
from reader.vision.recogniser import TRAITS, Look, Transcript, cuts, frames_of
from reader.vision.strips import FRAME, STEP
from reader.vision.warps import Pyramid

CLEAR = 0.97  # a frame that is surer needs no second look
CONTEXT = 20  # frames that are shown on each side of a doubtful one: about four letters
SEAM = range(7, 16)  # frames from the end of a part, among which it is joined to the first look
WHOLE = 0.75  # of a line; if its doubtful parts are more, it is shown whole


def looked_again(pyramid: Pyramid, seen: list[Transcript], looks: Sequence[Look]) -> list[Transcript]:
    parts = [doubtful_parts(one) for one in seen]
    shown = (
        line[:, start * FRAME : end * FRAME]
        for one, some in zip(seen, parts, strict=True)
        if some
        for line in cuts("line-print", pyramid, one.band, looks)
        for start, end in some
    )
    outputs, results = frames_of("line-print", shown), []
    for one, some in zip(seen, parts, strict=True):
        frames = np.repeat(one.frames, 1 + len(looks), 0) if some else one.frames
        for look in frames[1:]:
            for start, end in some:
                patch(look, softmax(next(outputs)[:, TRAITS:]), start, end)
        results.append(replace(one, frames=frames) if some else one)
    return results


def doubtful_parts(seen: Transcript) -> list[tuple[int, int]]:
    """Runs of frames, each a whole number of the network's steps."""
    doubtful, unit = seen.certainties() < CLEAR, STEP // FRAME
    near = np.convolve(doubtful, np.ones(2 * CONTEXT + 1))[CONTEXT:-CONTEXT].reshape(-1, unit).any(1)
    if near.mean() > WHOLE:
        return [(0, len(doubtful))]
    edges = np.flatnonzero(np.diff(near, prepend=False, append=False)) * unit
    return [(start, end) for start, end in edges.reshape(-1, 2).tolist()]


def patch(frames: Floats, part: Floats, start: int, end: int) -> None:
    """Lay the part into the frames. Looks differ about a character's place, so the seams go where they agree best."""
    there = frames[start:end]
    part = np.vstack([part, there[len(part) :]])[: len(there)]
    apart = np.convolve(np.abs(part - there).sum(1), np.ones(5), "same")
    first = min(SEAM, key=lambda frame: apart[frame]) if start else 0
    last = len(there) - (min(SEAM, key=lambda frame: apart[-frame]) if end < len(frames) else 0)
    there[first:last] = part[first:last]
