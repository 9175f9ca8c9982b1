"""What a line recogniser is shown: straightened lines, side by side in one strip."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from reader.vision.arrays import Floats, Grey, affine, pairs

GAP = -1.0  # the value between two lines, which tells the network that a line ends
STEP = 4  # pixels; a line's width in the strip, and the gap's, are multiples of this
FRAME = 2  # pixels to each prediction
FAINTEST = 12.0  # grey levels; weaker marks are not brought to full strength
KNOTS = 17  # of a curve
STRAIGHT, WAVY = 0.11, 14  # heights: a line that strays less has no curve, and a shorter one bends only one way


@dataclass(frozen=True)
class Band:
    """Where a line lies. Points are complex numbers, x + iy, with (0, 0) in the middle of the first pixel."""

    start: complex  # where its ink begins, halfway up a capital
    end: complex
    cap: float  # the height of a capital or digit
    curve: tuple[float, ...] = ()  # of a bent line: how many heights lower it lies, at even steps from start to end

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def along(self) -> complex:
        return (self.end - self.start) / self.length

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    def at(self, share: Any) -> Any:
        """The point, or the points, so far along it."""
        return self.start + share * (self.end - self.start)

    def path(self, shares: Floats) -> Floats:
        """As `at`, but on its curve."""
        lower = np.interp(shares, np.linspace(0, 1, len(self.curve)), self.curve) if self.curve else 0
        return self.start + shares * (self.end - self.start) + 1j * self.along * self.cap * lower

    def through(self, points: Floats) -> "Band":
        """Bent to follow the points, if they stray from it by more than the recognisers bear."""
        own = (points - self.start) / self.along
        powers = np.vander(own.real / self.length, 3 if self.length < WAVY * self.cap else 5)
        fit = np.linalg.lstsq(powers, own.imag / self.cap)[0]
        curve = np.polyval(fit, np.linspace(0, 1, KNOTS))
        return replace(self, curve=tuple(curve.tolist()) if np.abs(curve[1:-1]).max() > STRAIGHT else ())

    def part(self, first: float, last: float) -> "Band":
        """From one share of its length to another."""
        knots = np.linspace(0, 1, len(self.curve))
        curve = np.interp(first + knots * (last - first), knots, self.curve).tolist() if self.curve else ()
        return Band(self.at(first), self.at(last), self.cap, tuple(curve))

    def beginning(self, heights: float) -> "Band":
        return self.part(0, min(1.0, heights * self.cap / self.length))

    def between(self, first: complex, last: complex) -> "Band":
        """The part that holds the characters from one middle to another."""
        start, end = (((place - self.start) / self.along).real / self.length for place in (first, last))
        reach = 0.35 * self.cap / self.length
        start, end = max(0.0, start - reach), min(1.0, end + reach)
        return self.part(start, end) if start < end else self

    def moved(self, step: complex) -> "Band":
        return Band(self.start + step, self.end + step, self.cap, self.curve)

    def turned_to(self, along: complex) -> "Band":
        """About its middle."""
        half = along * self.length / 2
        return Band(self.middle - half, self.middle + half, self.cap)

    def flipped(self) -> "Band":
        return Band(self.end, self.start, self.cap, tuple(-lower for lower in self.curve[::-1]))

    def widened(self, before: float, after: float) -> "Band":
        """Longer at each end by so many heights."""
        return self.part(-before * self.cap / self.length, 1 + after * self.cap / self.length)

    def corners(self) -> Floats:
        """Clockwise from its own top left, as rows of x and y."""
        down = 0.5j * self.cap * self.along
        return pairs(np.array([self.start - down, self.end - down, self.end + down, self.start + down]))

    def points(self, count: int) -> Floats:
        """Evenly spaced along its middle, as rows of x and y."""
        return pairs(np.linspace(self.start, self.end, count))


def cut(grey: Grey, band: Band, rows: int, cap: float, stretch: float = 1.0, ground: int | None = None) -> Grey:
    """The band, level and `rows` high, with its capitals `cap` pixels high. `ground` lies past the picture."""
    step = band.cap / cap
    path = band.path(np.linspace(0, 1, KNOTS)) if band.curve else None
    width = max(2, round((band.length if path is None else np.abs(np.diff(path)).sum()) / step * stretch / STEP)) * STEP
    fine = int(min(4, np.ceil(step - 0.25))) or 1  # shrinking in one step would skip over thin strokes
    method = cv2.INTER_CUBIC if step < 1 else cv2.INTER_LINEAR
    border = cv2.BORDER_REPLICATE if ground is None else cv2.BORDER_CONSTANT
    if path is None:
        across, down = (band.end - band.start) / width / fine, 1j * band.along * step / fine
        origin = band.start + across / 2 - down * (rows * fine - 1) / 2
        matrix = affine(across, down, origin)
        size = width * fine, rows * fine
        line = cv2.warpAffine(grey, matrix, size, None, method | cv2.WARP_INVERSE_MAP, border, ground or 0)
    else:
        places = ribbon(band, path, width * fine, (np.arange(rows * fine) - (rows * fine - 1) / 2) * step / fine)
        line = cv2.remap(grey, places.real.copy(), places.imag.copy(), method, None, border, ground or 0)
    return cv2.resize(line, (width, rows), interpolation=cv2.INTER_AREA) if fine > 1 else line


def ribbon(band: Band, path: Floats, count: int, depths: Floats) -> Floats:
    """Places at even steps along the path, in a row for each depth.

    Letters turn with a short arc on a sign, but stay upright along the lines of a bent page.
    """
    walked = np.append(0, np.abs(np.diff(path)).cumsum())
    steps = (np.arange(count) + 0.5) / count * walked[-1]
    along = np.interp(steps, walked, np.gradient(path)) if band.length < WAVY * band.cap else band.along
    return (np.interp(steps, walked, path) + 1j * along / abs(along) * depths[:, None]).astype(np.complex64)


def normalised(line: Grey, columns: slice | None = None) -> Floats:
    """The ground near 0 and the ink near 1, whichever of them is darker. Both are judged in the `columns`."""
    rim, end = len(line) // 6, min(len(line) // 2, line.shape[1] // 6)  # a display's frame may lie there
    counts = np.bincount(line[rim:-rim, columns or slice(end, -end)].ravel(), minlength=256).cumsum()
    low, ground, high = np.searchsorted(counts, counts[-1] * np.array([0.005, 0.5, 0.995]))
    spread = max(FAINTEST, high - ground, ground - low)
    sign = 1 if high - ground > ground - low else -1
    return ((line - np.float32(ground)) * np.float32(sign / spread)).clip(-2, 2)


def strip(lines: list[Floats], width: int = 0) -> tuple[Floats, list[slice]]:
    """The lines in a row that is at least `width` long, and the frames that belong to each."""
    starts = np.cumsum([STEP] + [line.shape[1] + STEP for line in lines])
    row = np.full((len(lines[0]), max(width, starts[-1])), GAP, np.float32)
    for line, start in zip(lines, starts, strict=False):
        row[:, start : start + line.shape[1]] = line
    return row, [slice(start // FRAME, (end - STEP) // FRAME) for start, end in pairwise(starts.tolist())]


def filling(size: tuple[int, ...], along: complex = 1) -> Band:
    """The band of a line that fills a picture of this width and height. It runs right, or with 1j down."""
    length, height = size if along.real else size[::-1]
    middle = complex(size[0] - 1, size[1] - 1) / 2
    return Band(middle - along * length / 2, middle + along * length / 2, 0.7 * height)
