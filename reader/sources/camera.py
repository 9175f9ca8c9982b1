"""A camera's newest frame, however slowly the frames are asked for."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from reader.errors import MissingError
from reader.sources.frames import BURST, Capture, Colour, Frame, silence_opencv

SIZE = 1280, 720  # pixels; drivers start at 640 by 480, too few for a page, and give the nearest size that they have
WARM_UP = 0.5  # seconds; the first frames are dark while the exposure settles
LONGEST_WAIT = 5.0  # seconds without a frame, after which the camera counts as busy or gone
RETRY = 0.02  # seconds after a failed read; one bad frame is common, and an unplugged camera fails at once
RELEASE_WAIT = 1.0  # seconds; a read can hang for ten, and the end of the program frees the camera anyway
DEVICES = Path("/dev")
PRIVACY = {
    "darwin": "allow your terminal in System Settings, under Privacy and Security, Camera",
    "win32": "allow desktop apps in Settings, under Privacy and security, Camera",
}


@contextmanager
def camera_frames(device: int) -> Iterator[Iterator[Frame]]:
    """Call it on the main thread: only there can macOS ask for permission."""
    silence_opencv()
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # or Windows may take minutes to open it
    capture = cv2.VideoCapture(device)
    if not capture.isOpened():
        raise MissingError(why_closed(device))
    # Uncompressed, a USB 2 camera gives only 10 frames a second at this size.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
    feed = Feed(capture)
    try:
        yield feed.frames(device)
    finally:
        feed.close()


def why_closed(device: int) -> str:
    """OpenCV gives no reason. On Linux, the device file tells."""
    if sys.platform in PRIVACY:
        advice = f"Plug it in, close other programs that use it, and {PRIVACY[sys.platform]}."
        return f"Camera {device} is missing, busy or not allowed. {advice}"
    file = DEVICES / f"video{device}"
    if not file.exists():
        others = sorted(other.name.removeprefix("video") for other in DEVICES.glob("video[0-9]*"))
        return f"No camera {device}: try --device {others[0]}." if others else "No camera found: plug one in."
    if not os.access(file, os.R_OK | os.W_OK):
        return f"Camera {device} is not allowed: run sudo usermod -aG video $USER, and log in again."
    return busy(device)


def busy(device: int) -> str:
    return f"Camera {device} is busy, or gives no picture: close other programs that use it, or try another --device."


class Feed:
    """Reads without pause on a thread of its own, so that the driver's queue never holds an old frame."""

    def __init__(self, capture: Capture) -> None:
        self._newest: Frame | None = None
        self._change = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._drain, args=[capture], daemon=True)
        self._thread.start()

    def frames(self, device: int) -> Iterator[Frame]:
        trouble = busy(device)
        while True:
            with self._change:
                frame = self._change.wait_for(lambda: self._newest, LONGEST_WAIT)
                self._newest = None
            if not frame:
                raise MissingError(trouble)
            yield frame
            trouble = f"Camera {device} has stopped: check that it is still plugged in."

    def close(self) -> None:
        self._closing.set()
        self._thread.join(RELEASE_WAIT)

    def _drain(self, capture: Capture) -> None:
        burst: deque[Colour] = deque(maxlen=BURST)
        start = None
        while not self._closing.is_set():
            try:
                good, colour = capture.read()
            except cv2.error:  # a compressed frame that arrived damaged
                good = False
            if not good:
                self._closing.wait(RETRY)
                continue
            start = start or time.monotonic() + WARM_UP
            if (seconds := time.monotonic() - start) >= 0:
                burst.append(colour)
                with self._change:
                    self._newest = Frame(seconds, tuple(burst))
                    self._change.notify()
        capture.release()  # here, because a capture must not be released during a read
