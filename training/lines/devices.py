"""Displays and rolling-wheel meters, in their housings."""

import cv2
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import Ink, Type
from reader.units import UNITS
from reader.vision.arrays import Floats
from reader.vision.strips import Band
from training import texts
from training.clutter import smooth_noise
from training.fonts import Fonts
from training.lines.panels import Layer, Panel, Written, crowds
from training.lines.segments import readout, segment_style
from training.surfaces import Surfaces, grain, lit

CAP = 34.0  # pixels to the largest digits


def label(rng: Generator, fonts: Fonts, cap: float, text: str = "") -> Ink:
    font = fonts.pick(rng)
    text = text or texts.pick(
        rng, [texts.word(rng).upper(), texts.word(rng).upper()[:3], texts.pick(rng, [*UNITS]), texts.token(rng)]
    )
    return Type(font, cap / font.cap, weight=0.02).set(text, 8 * cap)


def display(rng: Generator, fonts: Fonts, surfaces: Surfaces) -> Panel:
    led = rng.random() < 0.35
    style = segment_style(rng, led)
    sizes = [1.0] + [rng.choice([1, rng.uniform(0.4, 0.9)]) for _ in range(rng.choice([0, 0, 0, 1, 1, 2]))]
    rng.shuffle(sizes)
    rows = [
        [style.set(rng, readout(rng, style.dotted), CAP * size) for _ in range(1 + (rng.random() < 0.27))]
        for size in sizes
    ]
    border, leading = rng.uniform(0.35, 1.2, 2) * CAP, rng.uniform(1.12, 1.6)
    above, below, before, after = rng.uniform(0.08, 1, 4) ** 2 * CAP * (0.9, 0.9, 1.5, 3) + 0.08 * CAP
    between = CAP * (style.width * rng.uniform(0.7, 1.7) + style.spacing - 0.6)
    width = max(sum(ink.cover.shape[1] for ink in row) + between * (len(row) - 1) for row in rows) - 0.75 * CAP
    height = CAP * (sum(sizes) + (leading - 1) * (len(sizes) - 1))
    top, bottom = round(border[0]), round(border[0] + above + height + below)
    left, right = round(border[1]), round(border[1] + before + width + after)
    layer = Layer(bottom + border[0] + 4, right + border[1] + 6)
    y, joined = top + above, []
    for row in rows:
        x, bands = right - after + 0.42 * CAP, []
        for ink in row:
            x -= ink.cover.shape[1]
            bands.append(layer.write(ink, x, y + ink.cap / 2, display=True))
            x -= between
        if len(bands) == 2 and bands[0] and bands[1]:
            joined.append(
                Written(Band(bands[1].start, bands[0].end, bands[0].cap), f"{row[1].text} {row[0].text}", True)
            )
        if bands[0] and rng.random() < 0.6:
            unit = label(
                rng, fonts, row[0].cap * rng.uniform(0.22, 0.58), texts.pick(rng, [*UNITS, *["kWh", "kW h", "kg"] * 6])
            )
            x = bands[0].end.real + CAP * rng.uniform(0.06, 0.35)
            if x + unit.cover.shape[1] < right:
                layer.write(unit, x, y + rng.choice([unit.cap / 2, row[0].cap - unit.cap / 2]))
        y += row[0].cap + CAP * (leading - 1)
    window = np.s_[top:bottom, left:right]
    for _ in range(rng.integers(0, 7)):
        ink = label(rng, fonts, CAP * rng.uniform(0.2, 0.42))
        x, y = rng.uniform(0, layer.cover.shape[1] - ink.cover.shape[1] / 2), rng.uniform(0, len(layer.cover))
        if min(abs(y - top), abs(y - bottom)) > 0.7 * ink.cap and (
            not top < y < bottom or left < x < right - ink.cover.shape[1]
        ):
            layer.write(ink, x, y)
    for _ in range(rng.choice([0, 0, 1, 3])):  # lamps and icons beside the digits
        x, y, size = rng.uniform(left, right), rng.uniform(top, bottom), CAP * rng.uniform(0.1, 0.25)
        if not any(
            crowds(Band(complex(x - size, y), complex(x + size, y), 2 * size), line.band.widened(0.15, 0.1))
            for line in layer.lines
        ):
            cv2.circle(layer.cover, (int(x), int(y)), int(size), 1, int(rng.choice([-1, 1, 2])))
    body = rng.uniform(5, 250)
    picture = body + grain(rng, layer.cover.shape)
    picture += (body + rng.uniform(90, 165)) % 255 * layer.cover - picture * layer.cover
    picture[window] = (light_emitting if led else liquid_crystal)(rng, layer.cover[window])
    if rng.random() < 0.5:  # the room, mirrored in the glass
        mirrored = cv2.blur(surfaces.photo(rng, picture[window].shape), [int(rng.integers(3, 16))] * 2)
        picture[window] += (mirrored - mirrored.mean()) * rng.uniform(0, 0.3) * min(1, picture[window].std() / 25)
    if rng.random() < 0.6:
        cv2.rectangle(picture, (left - 1, top - 1), (right, bottom), rng.uniform(0, 255), int(rng.integers(1, 5)))
    for _ in range(rng.choice([0, 0, 0, 3, 10])):  # dust, which lies anywhere but where a point belongs
        x, y = rng.uniform((left, top), (right, bottom))
        if all(abs(y - line.band.start.imag - 0.45 * line.band.cap) > 0.2 * line.band.cap for line in layer.lines):
            cv2.circle(picture, (int(x), int(y)), int(rng.integers(0, 2)), rng.uniform(0, 255), -1)
    return Panel(lit(rng, picture, CAP), layer.lines, joined=joined)


def liquid_crystal(rng: Generator, cover: Floats) -> Floats:
    ground = rng.uniform(45, 235) * (1 + smooth_noise(rng, cover.shape, CAP * rng.uniform(1, 4)) * rng.uniform(0, 0.1))
    strength = rng.uniform(0.2, 0.9) * (1 + smooth_noise(rng, cover.shape, 3 * CAP) * rng.uniform(0, 0.2)).clip(
        0.6, 1.1
    )
    if rng.random() < 0.4:  # the segments' shadows on the reflector behind them
        ground *= 1 - cv2.blur(np.roll(cover, rng.integers(-2, 4, 2), (0, 1)), (3, 3)) * strength * rng.uniform(
            0.1, 0.45
        )
    if rng.random() < 0.5:  # the frame's shadow
        depth = np.arange(len(cover), dtype=np.float32)[:, None] - rng.uniform(0, 0.7) * CAP
        ground *= 1 - rng.uniform(0.1, 0.6) * (0.5 - depth / rng.uniform(2, 20)).clip(0, 1)
    return ground * (1 - cover * strength)


def light_emitting(rng: Generator, cover: Floats) -> Floats:
    ground = rng.uniform(0, 70)
    glow = cv2.GaussianBlur(cover**2, (0, 0), rng.uniform(1, 4)) * rng.uniform(0, 1.1) * (rng.random() < 0.7)
    if rng.random() < 0.15:  # over-exposed, so that in grey a segment is brighter in its core
        cover = 0.5 * cover + 0.5 * cv2.erode(cover, np.ones((3, 3)))
    return ground + (cover + glow).clip(0, rng.uniform(1, 1.3)) * rng.uniform(40, 255 - ground)


def wheels(rng: Generator, fonts: Fonts) -> Panel:
    """The last wheels may be of another shade, after a point that is printed on the housing."""
    font, count = fonts.pick(rng), int(rng.integers(4, 9))
    kind = Type(font, CAP / font.cap, stretch=rng.uniform(0.7, 1), weight=0.03)
    text = ("0" * rng.integers(3) + texts.drawn(rng, "0123456789", count))[:count]
    pitch, half = round(kind.set("0").cover.shape[1] + CAP * rng.uniform(0.3, 0.7)), round(CAP * rng.uniform(0.65, 0.9))
    frame, margin, dark = int(rng.integers(1, 6)), round(CAP), rng.random() < 0.7
    whole = count - rng.choice([0, 0, 1, 2, 3])
    picture = rng.uniform(0, 255) + grain(rng, (2 * half + 2 * margin, count * pitch + 2 * margin))
    for place, digit in enumerate(text):
        wheel = Layer(6 * CAP, pitch)
        roll = rng.normal(0, 0.2 if place == count - 1 else 0.04) * CAP
        for step in (-1, 0, 1):
            ink = kind.set(str((int(digit) + step) % 10))
            wheel.write(
                ink, (pitch - ink.cover.shape[1]) / 2, CAP * (3 + 1.45 * step) + np.clip(roll, -0.3 * CAP, 0.3 * CAP)
            )
        ground, shade = (25, 230) if dark else (225, 25)
        ground = ground if place < whole else 100
        curve = 1 - 0.5 * np.linspace(-1, 1, 2 * half)[:, None] ** 2
        seen = wheel.cover[round(3 * CAP) - half : round(3 * CAP) + half, frame:-frame]
        x = margin + place * pitch
        picture[margin:-margin, x + frame : x + pitch - frame] = (ground + (shade - ground) * seen) * curve
    if whole < count and frame > 2:
        spot = (margin + whole * pitch, margin + half + round(0.45 * CAP))
        cv2.circle(picture, spot, 3, 255 * float(picture[0, 0] < 128), -1, cv2.LINE_AA)
        text = f"{text[:whole]}.{text[whole:]}"
    level = 1j * (margin + half)
    band = Band(margin + 0.2 * pitch + level, margin + (count - 0.2) * pitch + level, CAP)
    return Panel(lit(rng, picture, CAP), [Written(band, text, True)])
