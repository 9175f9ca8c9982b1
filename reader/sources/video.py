"""The frames of a video file."""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from reader.errors import InputError
from reader.sources.containers import cut_off, only_sound
from reader.sources.files import Video, opening
from reader.sources.frames import BURST, Capture, Colour, Frame, silence_opencv

LOOKS_A_SECOND = 10  # frames that lie closer together tell little that is new
USUAL_RATE = 30  # frames a second, for a file that does not say


@contextmanager
def video_frames(video: Video) -> Iterator[tuple[Iterator[Frame], float]]:
    """The frames, and about how many seconds they last. A file that is cut off raises after its last frame."""
    silence_opencv()
    with opening(video.source):
        file = video.data.open("rb") if isinstance(video.data, Path) else io.BytesIO(video.data)
    damaged = InputError(f"{video.source} is cut off or damaged: copy it again.")

    def checked(frames: Iterator[Frame]) -> Iterator[Frame]:
        frame = None
        for frame in frames:
            yield frame
        if cut_off(file):
            raise damaged
        if frame is None and only_sound(file):
            raise InputError(f"{video.source} has only sound, and no picture.")
        if frame is None:
            raise InputError(f"{video.source} is damaged, or in a format that cannot be decoded: save it as H.264.")

    with file:
        # Given a name, FFmpeg would take "http:" or "%d" in it for an instruction.
        capture = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        try:
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # phones store their frames sideways
            yield checked(sampled(capture)), capture.get(cv2.CAP_PROP_FRAME_COUNT) / frame_rate(capture)
        finally:
            capture.release()


def sampled(capture: Capture) -> Iterator[Frame]:
    """By the recording's own clock, so that a file reads the same on a slow computer as on a fast one."""
    burst: deque[Colour] = deque(maxlen=BURST)
    seconds, looked = -1 / frame_rate(capture), -1
    while (read := capture.read())[0]:
        burst.append(read[1])
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        seconds = stamp if stamp > seconds else seconds + 1 / frame_rate(capture)  # some frames carry no time
        if (look := int(round(seconds * LOOKS_A_SECOND, 2))) > looked:
            looked = look
            yield Frame(seconds, tuple(burst))


def frame_rate(capture: Capture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if rate > 0 else USUAL_RATE
