"""A simulated camera, and a user who does as the hints say."""

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np

from reader.live import aiming
from reader.live.coach import gist
from reader.reading import Box
from reader.sources.frames import Colour
from reader.vision.arrays import Floats

RATE = 30  # frames a second
EXPOSURE = 0.5  # of the time between frames
TREMOR_MEMORY = 0.85  # share of its offset that a trembling hand keeps from one frame to the next
GRAINS, GRAIN_MARGIN = 11, 64  # sheets of noise, and pixels; each frame takes another part of the next sheet
REACTION = 0.5  # seconds from a hint to the hand
PAN, ZOOM = 0.2, 0.2  # view heights a second, and share of the distance a second
MOTIONS = {  # right, down, back
    aiming.LEFT: (-1, 0, 0),
    aiming.RIGHT: (1, 0, 0),
    aiming.UP: (0, -1, 0),
    aiming.DOWN: (0, 1, 0),
    aiming.BACK: (0, 0, 1),
    aiming.SEARCH_BACK: (0, 0, 1),
    aiming.CLOSER: (0, 0, -1),
    aiming.SEARCH_CLOSER: (0, 0, -1),
}


@dataclass
class SimulatedCamera:
    """A moving, shaking, blurring and noisy window onto a picture, with the interface of cv2.VideoCapture."""

    scene: Colour
    centre: Floats  # in pixels of the scene
    scale: float  # pixels of the scene to one of the frame
    size: tuple[int, int] = (1280, 720)
    shake: float = 2.0  # pixels of the frame, from one frame to the next
    noise: float = 4.0  # grey levels
    seconds: float = np.inf
    seed: int = 0
    before_frame: Callable[["SimulatedCamera"], None] | None = None
    count: int = field(default=0, init=False)
    released: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._random = np.random.default_rng(self.seed)
        self._tremor = np.zeros(2)
        self._last = self.centre.copy()
        self._table = np.median(self.scene[[0, -1]], (0, 1)).tolist()
        shape = GRAINS, self.size[1] + GRAIN_MARGIN, self.size[0] + GRAIN_MARGIN
        self._grains = (self._random.standard_normal(shape, np.float32) * self.noise).round().astype(np.int8)

    @classmethod
    def facing(cls, scene: Colour, size: tuple[int, int] = (1280, 720), **settings: float) -> "SimulatedCamera":
        """With the whole scene in view."""
        extent = np.array(scene.shape[1::-1], float)
        return cls(scene, extent / 2, float((extent / size).max()), size, **settings)  # type: ignore[arg-type]

    @property
    def time(self) -> float:
        return self.count / RATE

    def share_in_view(self, box: Box) -> float:
        half, low, high = np.array(self.size) * self.scale / 2, np.array(box[:2]), np.array(box[2:])
        seen = np.minimum(high, self.centre + half) - np.maximum(low, self.centre - half)
        return float(seen.clip(0).prod() / (high - low).prod())

    def isOpened(self) -> bool:
        return not self.released

    def read(self) -> tuple[bool, Colour | None]:
        if self.released or self.time >= self.seconds:
            return False, None
        if self.before_frame:
            self.before_frame(self)
        self.count += 1
        self._tremor = TREMOR_MEMORY * self._tremor + self._random.normal(0, self.shake, 2)
        centre = self.centre + self._tremor * self.scale
        smear, self._last = (centre - self._last) / self.scale * EXPOSURE, centre
        to_scene = np.column_stack([np.eye(2) * self.scale, centre - np.array(self.size) * self.scale / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        frame = cv2.warpAffine(self.scene, to_scene, self.size, flags=flags, borderValue=self._table)
        left, top = self._random.integers(GRAIN_MARGIN, size=2)
        grain = self._grains[self.count % GRAINS, top : top + self.size[1], left : left + self.size[0]]
        return True, cv2.add(smeared(frame, smear), cv2.merge([grain] * 3), dtype=cv2.CV_8U)

    def get(self, name: int, /) -> float:
        return {cv2.CAP_PROP_FPS: RATE, cv2.CAP_PROP_POS_MSEC: 1000 * (self.count - 1) / RATE}.get(name, 0.0)

    def set(self, name: int, value: float, /) -> bool:
        return False

    def release(self) -> None:
        self.released = True


def smeared(frame: Colour, motion: Floats) -> Colour:
    across, down = (min(15, round(abs(pixels))) + 1 for pixels in motion)
    return cv2.blur(frame, (across, down))


@dataclass
class User:
    """Knows nothing of the scene. Keeps moving as the last hint said, a little askew, until another comes."""

    askew: float = 0.0  # radians
    hints: list[tuple[float, str]] = field(default_factory=list)

    def move(self, camera: SimulatedCamera) -> None:
        heard = [hint for time, hint in self.hints if time + REACTION <= camera.time]
        right, down, back = MOTIONS.get(gist(heard[-1]) if heard else "", (0, 0, 0))
        step = complex(right, down) * np.exp(1j * self.askew) * PAN * camera.size[1] * camera.scale / RATE
        camera.centre = camera.centre + np.array([step.real, step.imag])
        camera.scale *= 1 + back * ZOOM / RATE
