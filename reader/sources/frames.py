"""What a camera and a video have in common."""

import os
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import cv2
from numpy.typing import NDArray
from PIL import Image

from reader.sources.picture import Picture

Colour: TypeAlias = NDArray[Any]  # height x width x 3, uint8, in OpenCV's order: blue, green, red

BURST = 8  # frames; about a quarter of a second, in which a flickering display shows every segment


class Capture(Protocol):
    """The part of cv2.VideoCapture that is used."""

    def isOpened(self) -> bool: ...
    def read(self) -> tuple[bool, Any]: ...
    def get(self, name: int, /) -> float: ...
    def set(self, name: int, value: float, /) -> bool: ...
    def release(self) -> None: ...


@dataclass(frozen=True)
class Frame:
    time: float  # seconds since the start
    burst: tuple[Colour, ...]  # the frames that came just before this one, and last the frame itself


def picture_of(source: str, colour: Colour) -> Picture:
    def render(mode: str, scale: float) -> Image.Image:
        return Image.fromarray(cv2.cvtColor(colour, cv2.COLOR_BGR2RGB)).convert(mode)

    height, width = colour.shape[:2]
    return Picture(source, 1, 1, (width, height), render, cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY), True)


def silence_opencv() -> None:
    """OpenCV and FFmpeg log their troubles to stderr, where a screen reader would read them out."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # AV_LOG_QUIET
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
