"""Generated braille paper: a height field of bumps and dents, shaded by a lamp or a flash."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from reader.braille.cells import COLUMNS, ROWS
from reader.vision.arrays import Floats, Grey
from training.braille.sheet import Cells, Sheet, dots_of
from training.clutter import clutter, smooth_noise

PITCH = 11.0  # pixels from a dot to the one below it
# Cells that come in long rows. Seen alone, a row of two-dot cells could lie at any height; it is nearly always ⠒.
RULES, RULE_SHARES = (0b010010, 0b100100, 0b111111, 0b110110), (0.7, 0.04, 0.16, 0.1)
SIDE = 512  # pixels, of a random sheet


@dataclass(frozen=True)
class Grid:
    """Where an embosser or a slate puts its cells; lengths in pixels."""

    dot_step: float = PITCH
    cell_step: float = 2.45 * PITCH
    line_step: float = 4 * PITCH
    origin: tuple[float, float] = (0.0, 0.0)

    def place(self, bits: Floats) -> Cells:
        """Lay out a table of cells, one row for each line, with 0 for a space."""
        lines, columns = np.nonzero(bits)
        centres = np.stack([columns * self.cell_step, lines * self.line_step], 1) + self.origin
        sizes = np.tile([COLUMNS * self.dot_step, ROWS * PITCH], (len(lines), 1))
        return Cells(centres, sizes, np.zeros(len(lines)), dots_of(bits[lines, columns]))


def random_sheet(rng: Generator) -> Sheet:
    slate = rng.random() < 0.55  # written by hand: wider spacing, uneven dots, rubbed-out mistakes
    dot_step = PITCH * rng.uniform(0.85, 1.12)
    grid = Grid(
        dot_step,
        dot_step * (rng.uniform(2.4, 3.4) if slate else rng.uniform(2.25, 2.7)),
        PITCH * (rng.uniform(3.9, 6.2) if slate else rng.uniform(3.7, 4.5)) * rng.choice([1, 1.8], p=[0.9, 0.1]),
        (rng.uniform(15, 50), rng.uniform(20, 60)),
    )
    if slate:  # the back is written between the front's lines, roughly
        shift = rng.uniform(0, grid.cell_step), grid.line_step * rng.uniform(0.3, 0.7)
    else:  # interpoint: the back's dots lie between the front's
        shift = PITCH * rng.choice([-1, 1], 2) * rng.uniform(0.35, 0.65, 2) + (dot_step * rng.integers(2), 0)
    behind = replace(grid, origin=(grid.origin[0] + shift[0], grid.origin[1] + shift[1]))
    front = grid.place(random_text(rng, grid)) if rng.random() < 0.93 else Cells()
    two_sided = rng.random() < (0.3 if slate else 0.8) or not len(front)
    back = behind.place(random_text(rng, behind)) if two_sided else Cells()
    light = random_light(rng)
    flash = rng.random() < 0.14 and not two_sided
    grey = emboss(rng, (SIDE, SIDE), front, back, light, slate=slate, flash=flash)
    if rng.random() < 0.4:
        grey = clutter(rng, grey)
    return Sheet(grey, front, back, light)


def random_light(rng: Generator) -> Floats:
    turn = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(turn), np.sin(turn)])


def random_text(rng: Generator, grid: Grid) -> Floats:
    """Cells of no language, so that the network learns to see dots and not to expect words."""
    shape = int((SIDE - 20 - grid.origin[1]) / grid.line_step) + 1, int((SIDE - 15 - grid.origin[0]) / grid.cell_step)
    bits = (rng.random((*shape, 6)) < rng.uniform(0.35, 0.58)) @ (1 << np.arange(6))
    for line in bits:
        if rng.random() < 0.04:  # a ruled line, or a row of crossed-out cells
            line[rng.integers(len(line)) :] = rng.choice(RULES, p=RULE_SHARES)
        else:
            line[rng.random(len(line)) < rng.uniform(0.05, 0.3)] = 0
        if rng.random() < 0.35:
            line[rng.integers(len(line)) :] = 0
        if rng.random() < 0.15:
            line[: rng.integers(len(line))] = 0
    return bits


def emboss(
    rng: Generator,
    shape: tuple[int, int],
    front: Cells,
    back: Cells,
    light: Floats,
    *,
    slate: bool = False,
    flash: bool = False,
) -> Grey:
    """A photograph of paper with these cells raised and sunk in it."""
    radius = PITCH * (rng.uniform(0.24, 0.38) if slate else rng.uniform(0.24, 0.43))
    unevenness = rng.uniform(0.05, 0.3) if slate else rng.uniform(0.02, 0.15)
    tips = impulses(rng, shape, front.dot_places(), unevenness)
    if slate:
        flattened = replace(front, dots=(1 - front.dots) * (rng.random((len(front), 1)) < 0.05))
        tips += rng.uniform(0.05, 0.25) * impulses(rng, shape, flattened.dot_places(), 0.4)
    bumps = cv2.filter2D(tips, -1, dome(rng, radius))
    pits = impulses(rng, shape, back.dot_places(), unevenness)
    dents = rng.uniform(0.5, 1.1) * cv2.filter2D(pits, -1, dome(rng, radius * rng.uniform(0.85, 1.2)))
    height = (bumps - dents) * radius * rng.uniform(0.35, 0.75)
    height += smooth_noise(rng, shape, rng.uniform(1.5, 4)) * rng.uniform(0, 0.18) ** 2 * 3  # fibres
    height += smooth_noise(rng, shape, rng.uniform(15, 60)) * rng.uniform(0, 0.6)  # cockle
    shade = flash_shade(rng, height, light) if flash else lamp_shade(rng, height, light, len(back) > 0)
    shade *= 1 - dents.clip(0, 1) * rng.uniform(0, 0.08)  # little light reaches into a dent
    shade *= 1 + bumps * rng.normal(0, 0.04)  # dots are worn grey, or stretched white
    if slate and rng.random() < 0.35:  # the stylus went through
        shade *= 1 - cv2.GaussianBlur(tips * (tips > 0.3), (0, 0), 0.9) * rng.uniform(0.5, 3)
    relief = shade / np.median(shade[::8, ::8]) - 1
    strength = np.exp(rng.uniform(np.log(0.07), np.log(0.45))) / (np.percentile(np.abs(relief[::2, ::2]), 99.5) + 1e-3)
    lighting = 1 + smooth_noise(rng, shape, 200) * rng.uniform(0, 0.1)
    if rng.random() < 0.15:  # the shadow of a hand or of the phone
        shadow = (smooth_noise(rng, shape, 180) * rng.uniform(1, 6) - 1).clip(0, 1)
        lighting *= 1 - shadow * rng.uniform(0.1, 0.4)
        relief *= 1 - shadow * rng.uniform(0, 0.6)
    return ((1 + relief * min(strength, 1.3)) * lighting * rng.uniform(110, 225)).clip(0, 255).astype(np.uint8)


def impulses(rng: Generator, shape: tuple[int, int], places: Floats, unevenness: float) -> Floats:
    """One unit of height at each place, shared between the four nearest pixels."""
    canvas = np.zeros(shape, np.float32)
    places = np.clip(places + rng.normal(0, 2 * unevenness, places.shape), 0, np.array(shape[::-1]) - 2)
    heights = rng.normal(1, unevenness, len(places)).clip(0.5, 1.5)
    corner = places.astype(int)
    for step in np.ndindex(2, 2):
        x, y = (corner + step).T
        np.add.at(canvas, (y, x), heights * (1 - np.abs(places - corner - step)).prod(1))
    return canvas


def dome(rng: Generator, radius: float) -> Floats:
    """The shape of one dot: from a cone to a flat-topped stud, on a skirt of pulled paper."""
    y, x = np.mgrid[-9:10, -9:10]
    distance = np.hypot(x, y * rng.uniform(0.88, 1.12)) / radius
    cap = (1 - distance ** rng.uniform(1.3, 3.5)).clip(0) ** rng.uniform(0.7, 1.4)
    skirt = rng.uniform(0, 0.35)
    return ((1 - skirt) * cap + skirt * np.exp(-(distance**2) / 1.2)).astype(np.float32)


def lamp_shade(rng: Generator, height: Floats, light: Floats, two_sided: bool) -> Floats:
    """A main lamp with cast shadows, the room's diffuse light, and sometimes a weaker second lamp."""
    # Under a high lamp, or without highlights, nobody can tell bumps from dents: there would be nothing to learn.
    shade = lit(height, light, rng.uniform(0.2, 0.85 if two_sided else 1.2), shadows=True)
    if rng.random() < 0.3:
        other = light + rng.normal(0, 0.8, 2)
        shade += rng.uniform(0.1, 0.6) * lit(height, other / np.linalg.norm(other), rng.uniform(0.5, 1.4))
    shade = shade ** np.float32(rng.uniform(0.5, 1.4))
    if rng.random() < 0.3 and not two_sided:  # the camera's tone curve flattens highlights, so only the shadows show
        shade = np.minimum(shade, np.median(shade[::8, ::8]) * rng.uniform(1.02, 1.2))
    return shade + rng.uniform(0.1, 1) * lit(height, light, np.pi / 2)


def flash_shade(rng: Generator, height: Floats, light: Floats) -> Floats:
    """Light from beside the lens: every slope darkens, so a dot is a ring."""
    shade = lit(height, light, rng.uniform(1.25, 1.55))
    return shade + rng.uniform(0, 0.3) * shade ** np.float32(rng.uniform(4, 20))


def lit(height: Floats, light: Floats, elevation: float, *, shadows: bool = False) -> Floats:
    """Lambert's law, for a lamp `elevation` radians above the paper."""
    dx, dy = (cv2.Scharr(height, -1, *order, scale=1 / 32) for order in ((1, 0), (0, 1)))
    x, y = (light * np.cos(elevation)).tolist()
    shade = (float(np.sin(elevation)) - dx * x - dy * y).clip(0) / np.sqrt(1 + dx * dx + dy * dy)
    if shadows:
        horizon = height.copy()
        for reach in (1.5, 3, 5):  # each step builds on the last, up to their sum
            shift = np.column_stack([np.eye(2), -light * reach])
            nearer = cv2.warpAffine(horizon, shift, height.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
            np.maximum(horizon, nearer - float(reach * np.tan(elevation)), out=horizon)
        shade *= 1 - cv2.GaussianBlur(((horizon - height) * 2.5).clip(0, 1), (0, 0), 0.8)
    return shade
