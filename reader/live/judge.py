"""Deciding when a verdict is given as the answer."""

from dataclasses import replace

import numpy as np

from reader.live.aiming import Aim
from reader.live.likeness import agree, near, related
from reader.live.voting import STEADY_TIME, Look, Verdict
from reader.reading import Reading
from reader.vision.arrays import Floats

UNAIMED = "The camera was not yet aimed at all of it. Follow the hints for longer."

PATIENCE = 8.0  # seconds that the target stays put before hints are given up on; time to hold still, and to tilt
MOVED = 0.15  # of the picture; a trembling hand stays within it


class Judge:
    """Gives each reading once. A doubtful one is held back for as long as a sure one may still come."""

    def __init__(self) -> None:
        self.told: Reading | None = None
        self._best: Verdict | None = None  # of those since the last answer
        self._told_at = self._moved_at = self._unframed_at = 0.0
        self._place: Floats = np.full(2, np.inf)

    def live(self, time: float, verdict: Verdict, aim: Aim) -> list[Look]:
        """For a camera that can be aimed. It may also be on a stand, and never move."""
        if aim.middle is not None and np.abs(aim.middle - self._place).max() > MOVED:
            self._place, self._moved_at = aim.middle, time
        self._unframed_at = self._unframed_at if aim.framed else time
        reading = verdict.look.reading
        if not self._is_new(reading):
            return []
        if reading.sure:
            # While the camera still moves, the rest of the thing may be about to come into view.
            ready = time - self._unframed_at >= STEADY_TIME or time - self._moved_at >= PATIENCE
        else:
            ready = verdict.steady and not aim.crowded and time - max(self._moved_at, self._told_at) >= PATIENCE
        if ready:
            self._told_at = time
            return [self._give(verdict)]
        if reading.sure:
            verdict = replace(verdict, look=replace(verdict.look, reading=replace(reading, doubts=(UNAIMED,))))
        self._keep(verdict)
        return []

    def recorded(self, verdict: Verdict) -> list[Look]:
        """For a video, in which a doubtful page has had its last chance once the next one is in view."""
        reading, answers = verdict.look.reading, []
        if verdict.steady and self._best and self._best.steady and not related(self._best.look.reading, reading):
            answers += self.leftover()
            self._best = None
        if self._is_new(reading):
            if reading.sure:
                answers.append(self._give(verdict))
            else:
                self._keep(verdict)
        return answers

    def leftover(self) -> list[Look]:
        """The best so far, unless it is only a glimpse after the last answer, or a worse view of it."""
        best, told = self._best, self.told
        if not best:
            return []
        # A display that goes from 12.5 to 12.8 shows a new number, however alike the two are.
        glimpse = told and (not best.steady or (told.kind != "digits" and related(told, best.look.reading)))
        return [] if glimpse else [self._give(best)]

    def _is_new(self, reading: Reading) -> bool:
        if not self.told:
            return True
        return not (self.told.sure and agree(self.told, reading) if reading.sure else near(self.told, reading))

    def _keep(self, verdict: Verdict) -> None:
        if not self._best or merit(verdict) >= merit(self._best):
            self._best = verdict

    def _give(self, verdict: Verdict) -> Look:
        self.told, self._best = verdict.look.reading, None
        return verdict.answer()


def merit(verdict: Verdict) -> tuple[bool, float]:
    """A steady view of the whole beats a steadier one of a part."""
    return verdict.steady, verdict.support * sum(len(line.symbols) for line in verdict.look.reading.lines) ** 0.5
