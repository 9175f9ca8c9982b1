"""The frame loop, for cameras and videos and for every kind."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from reader.errors import ReaderError
from reader.live.aiming import HOLD_STILL, aim
from reader.live.coach import Coach
from reader.live.flicker import Burst
from reader.live.judge import Judge
from reader.live.likeness import near
from reader.live.plan import Plan
from reader.live.voting import Ballot, Look
from reader.reading import Reading
from reader.sources.frames import BURST, Frame, picture_of
from reader.sources.picture import Picture

MAY_FLICKER = ("digits", "auto")
FLICKER_CHECK = 0.15  # seconds; one burst lasts longer, so no frame goes unseen
FLICKER_MEMORY = 2.0  # seconds; a display drifts in and out of step with the camera


@dataclass(frozen=True)
class Answer:
    look: Look  # at the frame that it was read from


def follow(
    source: str, frames: Iterable[Frame], read: Callable[[Picture], Reading], plan: Plan
) -> Iterator[Look | Answer | str]:
    """Each look at a frame, then any hint or answer that it leads to. There is always an answer, if only "nothing"."""
    ballot, coach, judge = Ballot(), Coach(), Judge()
    look = trouble = None
    try:
        for look in looks(source, frames, read, plan):
            yield look
            verdict, answers = ballot.add(look), []
            if plan.aiming:
                aimed = aim(look)
                answers = judge.live(look.time, verdict, aimed) if verdict else []
                if answers:
                    ballot = Ballot()  # the answer may take minutes to say, and the scene moves on
                if judge.told and near(judge.told, look.reading):
                    coach = Coach(HOLD_STILL)  # there is nothing to say about what has been read
                elif not answers and (hint := coach.hint(look.time, aimed.hint)):
                    yield hint
            elif verdict:
                answers = judge.recorded(verdict)
            for answer in answers:
                yield Answer(answer)
                if not plan.continuous:
                    return
            if look.time >= plan.timeout:
                break
    except ReaderError as error:  # a video that is cut off, or a camera that is unplugged
        trouble = error
    for answer in judge.leftover() or ([look] if look and not judge.told and not trouble else []):
        yield Answer(answer)
    if trouble:
        raise trouble


def looks(source: str, frames: Iterable[Frame], read: Callable[[Picture], Reading], plan: Plan) -> Iterator[Look]:
    flickered = checked = -math.inf
    for frame in frames:
        colour = frame.burst[-1]
        if plan.kind in MAY_FLICKER and (
            frame.time - checked > FLICKER_CHECK or frame.time - flickered < FLICKER_MEMORY
        ):
            burst = Burst(frame.burst)
            checked = frame.time if len(frame.burst) == BURST else checked
            flickered = frame.time if burst.flickers() else flickered
            colour = burst.all_lit() if frame.time - flickered < FLICKER_MEMORY else colour
        picture = picture_of(source, colour)
        yield Look(frame.time, picture, read(picture))
