"""Samples, targets and losses for the line finder, as reader.vision.finder decodes its maps."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from reader.vision.contrast import broad_contrast
from reader.vision.finder import STEP
from training import texts
from training.camera import photograph
from training.lines.documents import document
from training.lines.panels import Panel, Written
from training.lines.printed import Printer
from training.lines.scenery import Studio, degraded, placed
from training.pool import pooled
from training.recipe import Sample
from training.spotting import heat_loss, masked_mean

CROP = 176  # pixels to a sample's side
SMALLEST, BEST, LARGEST = 5.5, 16.0, 44.0  # heights of capitals, in pixels, that are to be found
MAPS = 6  # heat, the step to the line's middle (2), log height, doubled angle (2)


def finder_samples(data: Path, rng: Generator) -> Iterator[Sample]:
    studio, printer = Studio(data), Printer(data)
    panels = pooled(rng, lambda: studio.panel(rng), uses=4)
    documents = pooled(rng, lambda: document(rng, printer, studio.surfaces), uses=6)
    while True:
        chance = rng.random()
        angle = rng.choice([0, 0, 0, 0, 0, 0, np.pi / 2, -np.pi / 2, np.pi, rng.uniform(0, 7)])
        if chance < 0.27 and (page := next(documents)).lines:
            if rng.random() < 0.55:  # as a screen shows it
                left, top = rng.integers(len(page.grey) - CROP, size=2)
                view = Panel(
                    page.grey[top : top + CROP, left : left + CROP],
                    [line.moved(-complex(left, top)) for line in page.lines],
                )
            else:
                view, _ = placed(rng, page, CROP, rng.uniform(6.5, 22), angle + rng.normal(0, 0.05), 0.03)
                view = Panel(photograph(rng, view.grey, 0.7), view.lines)
        else:
            view = scene(rng, studio, panels, angle + rng.normal(0, rng.choice([0.03, 0.2])))
        yield {"picture": broad_contrast(view.grey)[None]} | line_targets(view)


def scene(rng: Generator, studio: Studio, panels: Iterator[Panel], angle: float) -> Panel:
    cap = np.exp(rng.triangular(*np.log([SMALLEST + 1, 1.3 * BEST, LARGEST * 1.2])))
    chance = rng.random()
    if chance < 0.14 and studio.displays:
        view, _ = placed(rng, texts.pick(rng, studio.displays), CROP, cap, angle, 0.04)
        return Panel(photograph(rng, view.grey, 0.3), view.lines, partial=True)
    grey = studio.surfaces.any(rng, (CROP, CROP))
    lines: list[Written] = []
    for _ in range(0 if chance > 0.9 else 1 if cap > 16 else 2):
        view, covered = placed(rng, next(panels), CROP, cap * (2.5 if rng.random() < 0.03 else 1), angle, 0.07)
        if any(covered[y, x] for line in lines for x, y in line.band.points(12).astype(int).clip(0, CROP - 1)):
            continue
        if not lines and rng.random() < 0.15:  # a crop, which the reader extends with its own border
            return Panel(degraded(rng, view.grey, cap, 0.7), view.lines)
        grey, lines = grey + (view.grey - grey) * covered, lines + view.lines
    return Panel(degraded(rng, grey.clip(0, 255).astype(np.uint8), cap, 0.7), lines)


def line_targets(view: Panel) -> Sample:
    steps = np.arange(0, CROP, STEP)
    places = steps + 1j * steps[:, None]
    heat, near = np.zeros((2, *places.shape), np.float32)
    counts = np.full(places.shape, not view.partial, np.float32)
    geometry = np.zeros((MAPS - 1, *places.shape), np.float32)
    for line in view.lines:
        band = line.band
        local = (places - band.middle) / band.along
        past = abs(local.real) - max(band.length / 2, 0.25 * band.cap, 2.5)
        off = abs(local.imag) - max(2.3, 0.22 * band.cap)
        if view.partial:
            counts[(past < 0.1 * band.cap) & (off < 0.4 * band.cap)] = 1
        counts[(past < 0.2 * band.cap) & (off < 0.08 * band.cap + 0.5) & (heat == 0)] = 0
        if SMALLEST <= band.cap <= LARGEST:
            hot = (past < 0) & (off < 0)
            heat[hot], counts[hot], near[hot] = (
                1,
                1,
                min(1.5, BEST / band.cap) * (2 if band.length < 2 * band.cap else 1),
            )
            step = -1j * local.imag[hot] * band.along / STEP
            geometry[:2, hot] = step.real, step.imag
            geometry[2:, hot] = np.array([[np.log(band.cap / BEST)], [(band.along**2).real], [(band.along**2).imag]])
    return {"heat": heat[None], "counts": counts[None], "near": near[None], "geometry": geometry}


def finder_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    maps = functional.pixel_shuffle(maps, 2)
    errors = functional.smooth_l1_loss(maps[:, 1:], batch["geometry"], reduction="none", beta=0.05)
    return {
        "heat": heat_loss(maps, batch, 500),
        "middle": 0.5 * masked_mean(errors[:, :2], batch["near"]),
        "height": 2.5 * masked_mean(errors[:, 2:3], batch["near"]),
        "angle": 0.6 * masked_mean(errors[:, 3:], batch["near"]),
    }
