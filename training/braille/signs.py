"""Generated signs, lift buttons and medicine boxes: a few words in dots, beside print or over it."""

import cv2
import numpy as np
from numpy.random import Generator

from reader.vision.arrays import Floats
from training import texts
from training.braille.embossing import PITCH, SIDE, Grid, dome, impulses, lit, random_light
from training.braille.sheet import Cells, Sheet
from training.clutter import smooth_noise
from training.fonts import Fonts, varied
from training.surfaces import Surfaces, wood

SHAPE = SIDE, SIDE


def random_sign(rng: Generator, fonts: Fonts, surfaces: Surfaces) -> Sheet:
    lines, columns = rng.choice([1, 2, 3], p=[0.5, 0.25, 0.25]), rng.integers(2, 15)
    bits = (rng.random((lines, columns, 6)) < 0.46) @ (1 << np.arange(6)) * (rng.random((lines, columns)) > 0.12)
    bits[0, 0] |= 1
    return sign(rng, bits, fonts, surfaces, box=rng.random() < 0.45)


def sign(rng: Generator, bits: Floats, fonts: Fonts, surfaces: Surfaces, box: bool) -> Sheet:
    """`bits` has a row of cells for each line. On a box, the dots are pressed into the printed card."""
    cell_step = PITCH * (rng.uniform(2.3, 2.55) if box else rng.uniform(2.3, 3.1))
    line_step = PITCH * (rng.uniform(3.9, 4.4) if box else rng.uniform(4, 7))
    span = (np.array(bits.shape[::-1]) - 1) * (cell_step, line_step)
    corner = (SIDE - span) / 2
    cells = Grid(PITCH * rng.uniform(0.92, 1.05), cell_step, line_step, (corner[0], corner[1])).place(bits)
    light = random_light(rng)
    if box:
        picture = pressed(rng, printed_card(rng, fonts), cells, light)
    else:
        picture = finished(rng, plate(rng, fonts, corner, span), cells, light)
    if rng.random() < 0.7:  # the wall or the table around it
        reach = span / 2 + PITCH * (2 + rng.exponential(6, 2))
        beyond = (np.abs(np.arange(SIDE) - SIDE / 2)[:, None] > reach).T
        picture = np.where(beyond[0] | beyond[1][:, None], surfaces.any(rng, SHAPE), picture)
    picture += smooth_noise(rng, SHAPE, rng.uniform(1.5, 12)) * rng.uniform(0, 1.2 if box else 3)
    picture *= 1 + smooth_noise(rng, SHAPE, 200) * rng.uniform(0, 0.12)
    return Sheet(picture.clip(0, 255).astype(np.uint8), cells, light=light)


def plate(rng: Generator, fonts: Fonts, corner: Floats, span: Floats) -> Floats:
    """Plastic or brushed metal, with large print above and below the room for the dots."""
    room = PITCH * (np.array([1.2, 1.6]) + rng.exponential(1.2, 2))
    low, high = (corner - room).astype(int).tolist(), (corner + span + room).astype(int).tolist()
    ground = rng.choice([rng.uniform(15, 70), rng.uniform(70, 240)])
    colour = np.full(SHAPE, ground, np.float32)
    if span.max() < 8 * PITCH and rng.random() < 0.7:  # a lift's button
        radius = round(float(np.linalg.norm(span / 2 + room)) * rng.uniform(1, 1.8))
        for more in (int(rng.integers(2, 9)), 0):
            cv2.circle(colour, (SIDE // 2, SIDE // 2), radius + more, rng.uniform(20, 240), -1)
    elif rng.random() < 0.5:  # the dots are on a strip of their own
        cv2.rectangle(colour, low, high, float(np.clip(ground + rng.normal(0, 35), 10, 245)), -1)
        cv2.rectangle(colour, low, high, float(np.clip(ground + rng.normal(10, 50), 0, 255)), int(rng.integers(1, 3)))
    if rng.random() < 0.3:
        colour *= 1 + wood(rng, SHAPE) * rng.uniform(0.01, 0.06)
    ink = paint_on(rng, ground)
    for edge, way in ((low[1], -1), (high[1], 1)):
        cap = rng.uniform(15, 70)
        write(rng, colour, fonts, cap, edge + way * (0.8 * cap + rng.uniform(2, 30)), ink)
    return colour


def paint_on(rng: Generator, ground: float) -> float:
    """A shade that stands out against the ground."""
    return rng.uniform(170, 255) if ground < 110 else rng.uniform(0, 70)


def printed_card(rng: Generator, fonts: Fonts) -> Floats:
    card = np.full(SHAPE, rng.uniform(170, 245), np.float32)
    for _ in range(rng.integers(3)):  # stripes and swirls of colour
        middle, axes = rng.integers(0, SIDE, 2).tolist(), [int(rng.integers(200, 900)), int(rng.integers(10, 150))]
        cv2.ellipse(card, middle, axes, rng.choice([0, 90, rng.uniform(0, 180)]), 0, 360, rng.uniform(70, 230), -1)
    level = rng.uniform(60, 160)
    while level < SIDE - 60:
        cap = np.exp(rng.uniform(np.log(7), np.log(45)))
        write(rng, card, fonts, cap, level + cap / 2, rng.uniform(30, 140))
        level += cap * rng.uniform(1.5, 2.2) + rng.exponential(20)
    return cv2.GaussianBlur(card, (0, 0), 0.6)


def write(rng: Generator, colour: Floats, fonts: Fonts, cap: float, level: float, shade: float) -> None:
    font = fonts.pick(rng)
    text = texts.pick(rng, [str.upper, str.title, str.lower])(texts.line(rng, 40))
    ink = varied(rng, font, cap / font.cap, 0.3).set(text, rng.uniform(0.4, 1) * SIDE)
    shift = np.array([[1, 0, rng.uniform(0, 150)], [0, 1, level - ink.middle]])
    colour += (shade - colour) * cv2.warpAffine(ink.cover, shift, SHAPE) / 255


def pressed(rng: Generator, card: Floats, cells: Cells, light: Floats) -> Floats:
    """Low dots in coated card. Its sheen shows them on dark print too."""
    radius = PITCH * rng.uniform(0.28, 0.4)
    height = cv2.filter2D(impulses(rng, SHAPE, cells.dot_places(), 0.08), -1, dome(rng, radius)) * radius * 0.3
    relief = lit(height, light, rng.uniform(0.3, 1), shadows=True)
    relief = relief - np.median(relief[::8, ::8])
    relief *= rng.uniform(0.09, 0.35) / np.abs(relief).max()
    return card * (1 + relief) + relief.clip(0) * rng.uniform(20, 200)


def finished(rng: Generator, colour: Floats, cells: Cells, light: Floats) -> Floats:
    """The plate with its dots: painted and flat, painted and raised, or of the plate's own glossy stuff."""
    radius = PITCH * rng.uniform(0.24, 0.42)
    bumps = cv2.filter2D(impulses(rng, (len(colour), colour.shape[1]), cells.dot_places(), 0.06), -1, dome(rng, radius))
    finish = rng.choice(["printed", "painted", "glossy"], p=[0.1, 0.3, 0.6])
    if finish != "glossy":
        ink = paint_on(rng, np.average(colour, weights=bumps))
        colour = colour + (ink - colour) * (4 * bumps - 1).clip(0, 1) * rng.uniform(0.4, 1)
    if rng.random() < 0.3:  # worn by fingers
        wear = cv2.GaussianBlur(bumps, (0, 0), PITCH) * (1 + 0.4 * smooth_noise(rng, colour.shape, 2))
        colour = colour + wear / wear.max() * rng.uniform(-15, 40)
    if finish == "printed":
        return colour
    height = bumps * radius * rng.uniform(0.5, 1)
    elevation = rng.uniform(0.4, 1.2)
    shade = lit(height, light, elevation, shadows=True) + rng.uniform(0.2, 1.2) * lit(height, light, np.pi / 2)
    glint: Floats = lit(height, light, elevation * rng.uniform(0.7, 1)) ** np.float32(rng.uniform(6, 30)) * (
        bumps > 0.1
    )
    if rng.random() < 0.35:  # clear plastic and polished metal shine all round the rim
        glint += glint.max() * rng.uniform(0.3, 2) * (1 - lit(height, light, np.pi / 2)) * 3
    glint = cv2.GaussianBlur(glint, (0, 0), rng.uniform(0.5, 1.3))
    return colour * shade / np.median(shade[::8, ::8]) + glint / glint.max() * rng.uniform(30, 170)
