"""What is wanted from a run of frames."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    kind: str
    aiming: bool  # somebody holds the camera now, and can follow hints
    continuous: bool
    timeout: float = math.inf  # seconds, by the frames' clock
