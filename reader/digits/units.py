"""The unit that goes with a number, where it is not in the number's own line."""

from reader.digits.lines import Writing
from reader.digits.numbers import unit_named
from reader.vision.recogniser import recognise
from reader.vision.strips import Band
from reader.vision.warps import Pyramid

SIZE, LENGTH = 0.4, 1.5  # of a unit on a display, in the number's heights
LEVELS = (0.3, -0.3)  # heights below the number's middle: it stands at the foot or at the top


def unit_beside(band: Band, around: list[Writing]) -> str | None:
    """A unit that stands alone, just after the number or else under it."""
    near = []
    for other in around:
        unit, at = unit_named(other.transcript.text), other.found.band
        if unit and other.transcript.confidence > 0.8 and at.cap < 1.2 * band.cap:
            after, under = ((point - band.end) / band.along / band.cap for point in (at.start, at.middle))
            if -0.3 < after.real < 1.5 and abs(after.imag) < 0.7:
                near.append((after.real - 2, unit))
            elif len(unit) > 1 or len(other.transcript.text) > 1:
                near += [(under.imag, unit)] * (-band.length / band.cap - 1 < under.real < 1.5 and 0.5 < under.imag < 2)
    return min(near)[1] if near else None


def unit_after(band: Band, pyramid: Pyramid) -> str | None:
    """Small letters close after a readout, which the finder takes for part of it."""
    step = band.along * band.cap
    starts = [band.end + step * complex(0.05, level) for level in LEVELS]
    seen = recognise("line-scene", pyramid, [Band(start, start + step * LENGTH, SIZE * band.cap) for start in starts])
    return next(
        (unit for one in seen if one.confidence > 0.8 and len(one.text) > 1 and (unit := unit_named(one.text))), None
    )
